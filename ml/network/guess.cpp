#include "ml/network/guess.h"

namespace inkcad {

ShapeParameters encodeShape(const Shape& shape, Vec2 anchor) {
  ShapeParameters parameters{};
  const auto put = [&](size_t slot, Vec2 value) {
    parameters.at(slot) = static_cast<float>(value.x / kParameterUnit);
    parameters.at(slot + 1) = static_cast<float>(value.y / kParameterUnit);
  };
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    put(6, circle->center - anchor);
    parameters[8] = static_cast<float>(circle->radius / kParameterUnit);
    return parameters;
  }
  const Vec2 middle = keyPointOf(shape);
  put(0, middle - anchor);
  if (!hasEnds(shape)) return parameters;
  put(2, withDoubledAngle(endOf(shape) - startOf(shape)) / 2);
  put(4, middle - lerp(startOf(shape), endOf(shape), 0.5));
  return parameters;
}

Shape decodeShape(Kind kind, const ShapeParameters& parameters, Vec2 anchor) {
  constexpr double kLeastSize = 0.25;  // Keeps a poor guess from being degenerate.
  const auto get = [&](size_t slot) {
    return Vec2{parameters.at(slot), parameters.at(slot + 1)} * kParameterUnit;
  };
  if (kind == Kind::Circle) {
    return Circle{anchor + get(6), std::max(kLeastSize, parameters[8] * kParameterUnit)};
  }
  const Vec2 middle = anchor + get(0);
  if (kind == Kind::Point) return Point{middle};
  const Vec2 half = heading(angleOf(get(2)) / 2) * std::max(kLeastSize, norm(get(2)));
  if (kind == Kind::Line) return Line{middle - get(4) / 2 - half, middle - get(4) / 2 + half};
  if (kind == Kind::Spline) return Spline({middle - get(4) - half, middle, middle - get(4) + half});
  const double height = std::copysign(std::max(kLeastSize, norm(get(4))), cross(get(4), half));
  return Arc{middle - get(4) - half, middle - get(4) + half, height};
}

ShapeParameters usedParameters(Kind kind) {
  if (kind == Kind::Circle) return {0, 0, 0, 0, 0, 0, 1, 1, 1};
  if (kind == Kind::Point) return {1, 1, 0, 0, 0, 0, 0, 0, 0};
  return {1, 1, 1, 1, 1, 1, 0, 0, 0};
}

Vec2 keyPointOf(const Shape& shape) {
  const auto* spline = std::get_if<Spline>(&shape);
  if (spline != nullptr && spline->closed()) return std::ranges::max(spline->outline(), {}, &Vec2::y);
  return pointAt(shape, kindOf(shape) == Kind::Circle ? 0.25 : 0.5);
}

std::vector<Guess> pooled(std::vector<Guess> guesses) {
  std::ranges::stable_sort(guesses, std::greater{}, &Guess::presence);
  std::vector<Guess> pools;
  std::vector<Shape> shapes;
  for (const Guess& guess : guesses) {
    const Shape shape = guess.shape();
    const auto alike = std::ranges::find_if(shapes, [&](const Shape& other) {
      return shapeGap(shape, other) < 1.5 + 0.2 * boundsOf(other).longSide();
    });
    Guess* pool = alike == shapes.end() ? nullptr : &pools[static_cast<size_t>(alike - shapes.begin())];
    // Votes that add up to far more than one are for two primitives that lie close together.
    if (pool == nullptr || pool->presence + guess.presence > 1.55F) {
      pools.push_back(guess);
      shapes.push_back(shape);
      continue;
    }
    pool->presence += guess.presence;
    const float share = guess.presence / (pool->presence + 1e-9F);
    for (size_t k = 0; k < guess.kinds.size(); ++k) {
      pool->kinds[k] = std::lerp(pool->kinds[k], guess.kinds[k], share);
    }
    pool->construction = std::lerp(pool->construction, guess.construction, share);
  }
  for (Guess& pool : pools) pool.presence = std::min(pool.presence, 1.0F);
  std::ranges::stable_sort(pools, std::greater{}, &Guess::presence);
  return pools;
}

}  // namespace inkcad
