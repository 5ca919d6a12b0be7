#include "core/ink/fit_spline.h"

#include "core/ink/stroke.h"

namespace inkcad {
namespace {

// Lengths are shares of the path's size.
constexpr double kSpacing = 1.0 / 50;
constexpr double kTolerance = 0.011;
constexpr double kWidestGap = 0.13;

constexpr double kWidestKink = radians(52);
constexpr double kMostSamples = 600;
constexpr size_t kMostPoints = 60;
constexpr int kRounds = 6;

std::vector<Vec2> evenly(std::span<const Vec2> path, double size) {
  Stroke stroke;
  for (const Vec2 p : path) stroke.push_back({p});
  const double length = lengthOf(stroke);
  return pointsOf(resampled(stroke, std::clamp(kSpacing * size, length / kMostSamples, length / 12)));
}

/// One lap of a path that closes smoothly, with the step between its two ends spread over their neighbours.
std::optional<std::vector<Vec2>> lapOf(std::vector<Vec2> path, double size) {
  constexpr size_t kReach = 4;
  constexpr size_t kBlended = 15;
  if (path.size() < 4 * kBlended) return {};
  const auto tail = path.begin() + std::ssize(path) * 2 / 3;
  const auto last =
      std::ranges::min_element(tail, path.end(), {}, [&](Vec2 p) { return distance(p, path[0]); });
  const Vec2 gap = path[0] - *last;
  const Vec2 arriving = unit(*last - *(last - kReach));
  const Vec2 leaving = unit(path[kReach] - path[0]);
  // A loop may start in a bend, which turns as much on either side.
  const double bend = (angleBetween(*(last - kReach) - *(last - 2 * kReach), arriving) +
                       angleBetween(leaving, path[2 * kReach] - path[kReach])) /
                      2;
  const double turn = angleBetween(arriving, leaving);
  const auto overrun = static_cast<size_t>(path.end() - last) - 1;
  if (norm(gap) > kWidestGap * size || std::min(std::abs(turn), std::abs(turn - bend)) > kWidestKink ||
      distance(path.back(), path[overrun]) > 1.3 * kWidestGap * size)
    return {};
  path.erase(last + 1, path.end());
  const Vec2 across = leftOf(unit(arriving + leaving));
  for (size_t i = 0; i < kBlended; ++i) {
    const Vec2 shift = across * (dot(gap, across) / 2 * std::pow(1 - static_cast<double>(i) / kBlended, 1.5));
    path[i] += -shift;
    path[path.size() - 1 - i] += shift;
  }
  path.push_back(path.front());
  return evenly(path, size);
}

/// For each sample, how much of the spline's attention is spent up to it: more where the path bends.
std::vector<double> effortAlong(const std::vector<Vec2>& path) {
  constexpr size_t kReach = 3;
  std::vector<double> effort{0};
  for (size_t i = 1; i < path.size(); ++i) {
    const size_t at = std::clamp(i, kReach, path.size() - 1 - kReach);
    const double turn = angleBetween(path[at] - path[at - kReach], path[at + kReach] - path[at]);
    effort.push_back(effort.back() + 0.12 + std::abs(turn));
  }
  return effort;
}

struct Fit {
  Spline spline;
  double worst;
};

/// Starts with points on the path, and moves each by the mean miss of the samples beside it.
Fit fitWith(size_t count, const std::vector<Vec2>& path, const std::vector<double>& effort, bool closed,
            double hopeless) {
  const size_t spans = closed ? count : count - 1;
  std::vector<size_t> firsts{0};
  std::vector<Vec2> points;
  for (size_t i = 1; i <= spans; ++i) {
    const auto next =
        std::ranges::lower_bound(effort, effort.back() * static_cast<double>(i) / static_cast<double>(spans));
    firsts.push_back(std::clamp(static_cast<size_t>(next - effort.begin()), firsts.back() + 1,
                                path.size() - 1 - (spans - i)));
  }
  for (size_t i = 0; i < count; ++i) points.push_back(path[firsts[i]]);
  for (int round = 0;; ++round) {
    const Spline spline(points, closed);
    std::vector<Vec2> pulls(count);
    std::vector<double> weights(count);
    double worst = 0;
    for (size_t span = 0; span < spans; ++span) {
      for (size_t i = firsts[span]; i < firsts[span + 1]; ++i) {
        const double share =
            static_cast<double>(i - firsts[span]) / static_cast<double>(firsts[span + 1] - firsts[span]);
        double t = std::lerp(spline.parameterOfPoint(span), spline.parameterOfPoint(span + 1), share);
        t += dot(path[i] - spline.pointAt(t), spline.tangentAt(t)) / spline.length();
        const Vec2 miss = path[i] - spline.pointAt(t);
        worst = std::max(worst, norm(miss));
        for (const auto& [point, weight] : {std::pair{span, 1 - share}, {(span + 1) % count, share}}) {
          pulls[point] += miss * weight;
          weights[point] += weight;
        }
      }
    }
    if (round == kRounds || (round == 2 && worst > hopeless))
      return {spline, spline.isDegenerate() ? Bounds::kFar : worst};
    for (size_t i = closed ? 0 : 1; i < spans; ++i) points[i] += pulls[i] / weights[i];
  }
}

}  // namespace

Spline fitSpline(std::span<const Vec2> path) {
  Bounds bounds;
  for (const Vec2 p : path) bounds.add(p);
  const double size = bounds.longSide();
  std::vector<Vec2> samples = evenly(path, size);
  std::optional lap = lapOf(samples, size);
  const bool closed = lap.has_value();
  if (lap) samples = std::move(*lap);
  const std::vector<double> effort = effortAlong(samples);
  const size_t most = std::min(kMostPoints, samples.size() / 3);
  for (size_t count = closed ? 4 : 3;; count += 1 + count / 8) {
    // A shaky hand is not followed for ever: each point that is added must earn more.
    const double tolerance = (kTolerance + 2e-4 * static_cast<double>(count)) * size;
    const Fit fit = fitWith(std::min(count, most), samples, effort, closed, 2 * tolerance);
    if (count >= most || fit.worst < tolerance) return fit.spline;
  }
}

}  // namespace inkcad
