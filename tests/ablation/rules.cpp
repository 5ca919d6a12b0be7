#include "tests/ablation/rules.h"

#include "core/ink/fit.h"

namespace inkcad::testing {
namespace {

// Lengths are raster pixels.
constexpr double kSpacing = 2.5;
constexpr double kLargestDab = 9;
constexpr double kRoundPrice = 1.7;  // In lines.
constexpr double kNoisePrice = 2500;

double squaresOf(const Shape& shape, std::span<const Vec2> points) {
  return std::pow(fitError(shape, points), 2) * static_cast<double>(points.size());
}

/// The cheapest cut of the path into lines and arcs, by dynamic programming.
std::vector<Shape> segmented(std::span<const Vec2> points, double price) {
  const size_t stride = 1 + points.size() / 90;
  std::vector<std::pair<double, std::vector<Shape>>> best(points.size(), {Bounds::kFar, {}});
  best[0].first = 0;
  for (size_t to = 1; to < points.size(); ++to) {
    for (size_t from = 0; from < to && (to % stride == 0 || to + 1 == points.size()); from += stride) {
      const std::span run = points.subspan(from, to - from + 1);
      for (const auto& [kind, own] : {std::pair{Kind::Line, price}, {Kind::Arc, kRoundPrice * price}}) {
        if (best[from].first + own >= best[to].first) continue;
        const Shape fit = fitShape(kind, run);
        const double cost = best[from].first + own + squaresOf(fit, run);
        if (cost >= best[to].first) continue;
        best[to] = {cost, best[from].second};
        best[to].second.push_back(fit);
      }
    }
  }
  return best.back().second;
}

std::vector<Shape> shapesOf(std::span<const Vec2> points) {
  if (boundsOf(points).longSide() < kLargestDab) return {fitShape(Kind::Point, points)};
  // The price follows the hand's unsteadiness, which a fine cut shows.
  const std::vector<Shape> fine = segmented(points, 12);
  double squares = 0;
  for (const Vec2 p : points)
    squares += std::pow(
        std::ranges::min(fine | std::views::transform([&](const Shape& s) { return distanceTo(s, p); })), 2);

  const std::vector<Shape> shapes =
      segmented(points, 2 + kNoisePrice * squares / static_cast<double>(points.size()));
  const Shape round = fitShape(Kind::Arc, points);
  const auto* arc = std::get_if<Arc>(&round);
  const bool lumpyCircle =
      arc != nullptr && arc->sweep() > radians(325) && fitError(round, points) < 0.16 * arc->radius() &&
      2 * std::ranges::count_if(shapes, isRound) >= std::ssize(shapes) && shapes.size() < 4;
  return lumpyCircle ? std::vector<Shape>{circleOf(round)} : shapes;
}

/// Several strokes are one primitive if one fit suits them, and dashes if they cover only part of it.
std::vector<Primitive> primitivesOf(const std::vector<std::vector<Vec2>>& paths) {
  std::vector<Vec2> all;
  std::vector<Primitive> apart;
  for (const std::vector<Vec2>& path : paths) std::ranges::copy(path, std::back_inserter(all));
  for (const Kind kind : {Kind::Line, Kind::Arc}) {
    const Shape fit = fitShape(kind, all);
    if (paths.size() == 1 || fitError(fit, all) > 2.2) continue;
    const auto* arc = std::get_if<Arc>(&fit);
    return {{arc != nullptr && arc->sweep() > radians(315) ? Shape{circleOf(fit)} : fit,
             kSpacing * static_cast<double>(all.size() - paths.size()) < 0.9 * lengthOf(fit)}};
  }
  for (const std::vector<Vec2>& path : paths) {
    for (const Shape& shape : shapesOf(path)) apart.push_back({shape});
  }
  return apart;
}

}  // namespace

std::vector<Guess> PrimitivesByRules::guess(const std::vector<Stroke>& strokes, const Window& window) const {
  std::vector<std::vector<Vec2>> paths;
  for (const Stroke& stroke : strokes) {
    for (Vec2& p : paths.emplace_back(pointsOf(resampled(stroke, kSpacing * window.pixel()))))
      p = window.toRaster(p);
  }
  std::vector<Guess> guesses;
  for (const Primitive& primitive : primitivesOf(paths)) {
    const Vec2 anchor = keyPointOf(primitive.shape);
    guesses.push_back(
        {anchor, 1, {}, primitive.construction ? 1.0F : 0.0F, encodeShape(primitive.shape, anchor)});
    guesses.back().kinds.at(primitive.shape.index()) = 1;
  }
  return guesses;
}

std::vector<float> ConstraintsByRules::judge(const Scene& scene,
                                             std::span<const Candidate> candidates) const {
  std::vector<float> odds;
  for (const Candidate& candidate : candidates) {
    const double widest =
        candidate.relation == Relation::Join ? 0.05 : (shapesAnOutline(candidate.relation) ? 0.025 : 0.012);
    const double miss =
        candidate.angle > 0 ? candidate.angle / radians(7) : candidate.gap / (widest * scene.size);
    odds.push_back(static_cast<float>((shapesAnOutline(candidate.relation) ? 6 : 3) * (1 - miss)));
  }
  return odds;
}

}  // namespace inkcad::testing
