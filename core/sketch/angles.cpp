#include "core/sketch/angles.h"

#include "core/geometry/curves.h"

namespace inkcad {
namespace {

using enum Part;

constexpr std::array<Arms, 4> kCorners{{{End, End}, {End, Start}, {Start, End}, {Start, Start}}};
constexpr double kMet = 0.05;       // Degrees: coordinates written to two decimals are as far off.
constexpr double kSharedEnd = 0.1;  // Of the shorter line, since a file's joins need not hold yet.

const Shape& lineOf(const Sketch& sketch, const Constraint& angle, size_t i) {
  return sketch.shape(angle.refs[i].primitive);
}

/// How far inside the corner the label or the lines lie: radians, negative outside.
double facingOf(const Sketch& sketch, const Constraint& angle, Arms corner) {
  const Vec2 a = pointAt(lineOf(sketch, angle, 0), 0.5);
  const Vec2 b = pointAt(lineOf(sketch, angle, 1), 0.5);
  const Vec2 apex = carrierCrossingNear(lineOf(sketch, angle, 0), lineOf(sketch, angle, 1), a, 0).value_or(a);
  const auto [first, second] = directionsOf(sketch, angle, corner);
  return std::abs(angleBetween(first, second)) / 2 -
         std::abs(angleBetween(first + second, angle.label.value_or(unit(a - apex) + unit(b - apex))));
}

}  // namespace

std::array<Vec2, 2> directionsOf(const Sketch& sketch, const Constraint& angle, Arms corner) {
  const auto arm = [&](size_t i) {
    return tangentAt(lineOf(sketch, angle, i), 0) * (corner.at(i) == End ? 1.0 : -1.0);
  };
  return {arm(0), arm(1)};
}

Arms cornerFacing(const Sketch& sketch, const Constraint& angle) {
  return std::ranges::max(kCorners, {}, [&](Arms corner) { return facingOf(sketch, angle, corner); });
}

Arms cornerOf(const Sketch& sketch, const Constraint& angle) {
  if (angle.corner) return *angle.corner;
  const auto miss = [&](Arms corner) {
    const auto [first, second] = directionsOf(sketch, angle, corner);
    return std::abs(degrees(std::abs(angleBetween(first, second))) - angle.value);
  };
  const Arms nearest = std::ranges::max(kCorners, {}, [&](Arms corner) {
    return std::pair{-std::floor(miss(corner) / kMet), facingOf(sketch, angle, corner)};
  });
  if (miss(nearest) < kMet) return nearest;

  const Shape& a = lineOf(sketch, angle, 0);
  const Shape& b = lineOf(sketch, angle, 1);
  const auto gapAtApex = [&](Arms corner) {
    return distance(corner[0] == End ? startOf(a) : endOf(a), corner[1] == End ? startOf(b) : endOf(b));
  };
  const Arms between = std::ranges::min(kCorners, {}, gapAtApex);
  return gapAtApex(between) < kSharedEnd * std::min(lengthOf(a), lengthOf(b)) ? between : nearest;
}

Constraint withCorner(const Sketch& sketch, Constraint constraint) {
  if (constraint.type == ConstraintType::Angle) constraint.corner = cornerOf(sketch, constraint);
  return constraint;
}

Constraint asCorner(const Sketch& sketch, Constraint angle) {
  angle.value = std::abs(std::remainder(angle.value, 360));
  if (!angle.driven && (angle.value == 0 || angle.value == 180))
    return {.type = ConstraintType::Parallel, .refs = angle.refs, .inferred = angle.inferred};
  return withCorner(sketch, std::move(angle));
}

}  // namespace inkcad
