#include "ml/recognise/ownership.h"

namespace inkcad {
namespace {

constexpr double kFarInk = 6;     // Beyond this the cost grows only linearly.
constexpr double kAskewCost = 4;  // For a sample that runs square to its shape.
constexpr double kStrayCost = 7;
constexpr size_t kLongestHook = 12;

double costOf(double gap, double askew) { return gap * std::min(gap, kFarInk) + kAskewCost * askew * askew; }

void appendCosts(const Shape& shape, const Path& path, std::vector<double>& costs) {
  if (const auto* spline = std::get_if<Spline>(&shape)) {
    for (size_t i = 0; i < path.points.size(); ++i) {
      const double t = spline->nearestParameter(path.points[i]);
      costs.push_back(costOf(distance(spline->pointAt(t), path.points[i]),
                             cross(path.directions[i], spline->tangentAt(t))));
    }
    return;
  }
  const Vec2 center = isRound(shape) ? circleOf(shape).center : Vec2{};
  const Vec2 along = tangentAt(shape, 0);

  for (size_t i = 0; i < path.points.size(); ++i) {
    const double askew =
        cross(path.directions[i], isRound(shape) ? leftOf(unit(path.points[i] - center)) : along);
    costs.push_back(costOf(distanceTo(shape, path.points[i]), kindOf(shape) == Kind::Point ? 0 : askew));
  }
}

/// Of leaving stray the samples from one end of the stroke up to the one at `inner`. A tail that only
/// drifts off is no hook, and cutting it would shorten the line.
double hookCost(const Path& path, size_t end, size_t inner) {
  const size_t samples = std::max(end, inner) - std::min(end, inner);
  if (samples > std::min(kLongestHook, path.points.size() / 4)) return Bounds::kFar;
  const size_t further = end == 0 ? inner + 2 * samples : inner - 2 * samples;
  const double turn =
      angleBetween(path.points[inner] - path.points[further], path.points[end] - path.points[inner]);
  return kStrayCost * static_cast<double>(samples) * (std::abs(turn) > radians(25) ? 1 : 4);
}

}  // namespace

Path::Path(std::vector<Vec2> samples) : points(std::move(samples)) {
  for (size_t i = 0; i < points.size(); ++i) {
    directions.push_back(
        unit(points[std::min(i + 1, points.size() - 1)] - points[i - std::min<size_t>(i, 1)]));
  }
}

Ownership shareOut(const Path& path, std::span<const Shape> shapes) {
  const size_t count = path.points.size();
  std::vector<double> totals;
  totals.reserve(count * shapes.size());
  for (const Shape& shape : shapes) appendCosts(shape, path, totals);

  // The least cost of the samples up to i if this shape owns the last, and the shape for which it is least.
  const auto total = [&](size_t shape, size_t i) -> double& { return totals[shape * count + i]; };
  std::vector<size_t> best(count);
  const auto stray = [&](size_t i) { return hookCost(path, 0, i); };
  const auto entry = [&](size_t i) { return std::min(total(best[i - 1], i - 1), stray(i)) + kSwitchCost; };

  Ownership ownership{std::vector(count, kStray), Bounds::kFar};
  size_t last = 0;
  for (size_t i = 0; i < count; ++i) {
    for (size_t shape = 0; shape < shapes.size(); ++shape) {
      if (i > 0) total(shape, i) += std::min(total(shape, i - 1), entry(i));
      if (total(shape, i) < total(best[i], i)) best[i] = shape;
    }
    const double withTail =
        total(best[i], i) + (i + 1 < count ? kSwitchCost + hookCost(path, count - 1, i) : 0);
    if (withTail < ownership.cost) {
      ownership.cost = withTail;
      last = i;
    }
  }
  size_t shape = best[last];
  for (size_t i = last + 1; i-- > 0;) {
    ownership.owners[i] = static_cast<int>(shape);
    if (i == 0 || total(shape, i - 1) <= entry(i)) continue;
    if (stray(i) < total(best[i - 1], i - 1)) break;
    shape = best[i - 1];
  }
  return ownership;
}

}  // namespace inkcad
