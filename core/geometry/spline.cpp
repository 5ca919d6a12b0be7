#include "core/geometry/spline.h"

namespace inkcad {
namespace {

constexpr size_t kStepsInSpan = 16;

Vec2 pointOn(const Cubic& c, double u) {
  const double v = 1 - u;
  return c[0] * (v * v * v) + c[1] * (3 * v * v * u) + c[2] * (3 * v * u * u) + c[3] * (u * u * u);
}

Vec2 velocityOn(const Cubic& c, double u) {
  return lerp(lerp(c[1] - c[0], c[2] - c[1], u), lerp(c[2] - c[1], c[3] - c[2], u), u) * 3;
}

/// The derivative at each point. Each is bound to its neighbours by less than half, so every sweep gains a
/// bit.
std::vector<Vec2> derivativesAt(const std::vector<Vec2>& points, const std::vector<double>& spans) {
  constexpr int kSweeps = 54;
  const size_t count = points.size();
  struct Rule {
    Vec2 own;
    double before;
    double after;
  };
  std::vector<Rule> rules;
  for (size_t i = 0; i < count; ++i) {
    const size_t previous = (i + count - 1) % count;
    const double in = previous < spans.size() ? spans[previous] : 0;
    const double out = i < spans.size() ? spans[i] : 0;
    const double before = in == 0 ? 0 : (out == 0 ? 1 : out / (in + out));
    const Vec2 arriving = in > 0 ? (points[i] - points[previous]) / in : Vec2{};
    const Vec2 leaving = out > 0 ? (points[(i + 1) % count] - points[i]) / out : Vec2{};
    rules.push_back({lerp(leaving, arriving, before) * 1.5, before / 2, (1 - before) / 2});
  }
  std::vector<Vec2> derivatives(count);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t i = 0; i < count; ++i) {
      derivatives[i] = rules[i].own - derivatives[i == 0 ? count - 1 : i - 1] * rules[i].before -
                       derivatives[i + 1 == count ? 0 : i + 1] * rules[i].after;
    }
  }
  return derivatives;
}

void addExtremes(const Cubic& cubic, Bounds& bounds) {
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double c = (cubic[1] - cubic[0]).*axis;
    const double b = (cubic[2] - cubic[1]).*axis - c;
    const double a = (cubic[3] - cubic[2]).*axis - c - 2 * b;
    const double q = -b - std::copysign(std::sqrt(std::max(0.0, b * b - a * c)), b);
    for (const double u : {a != 0 ? q / a : 0, q != 0 ? c / q : 0}) {
      if (u > 0 && u < 1) bounds.add(pointOn(cubic, u));
    }
  }
}

}  // namespace

Spline::Spline(std::vector<Vec2> points, bool closed) {
  Curve curve{.points = std::move(points), .closed = closed, .knots = {0}, .travelled = {0}};
  if (curve.points.empty()) curve.points.emplace_back();
  const std::vector<Vec2>& through = curve.points;
  curve.outline.push_back(through.front());
  for (const Vec2 p : through) curve.bounds.add(p);
  std::vector<double> spans;
  for (size_t i = 1; i < through.size() + (closed ? 1 : 0); ++i) {
    spans.push_back(std::sqrt(distance(through[i - 1], through[i % through.size()])));
    curve.knots.push_back(curve.knots.back() + spans.back());
  }
  if (through.size() >= (closed ? 3 : 2) &&
      std::ranges::all_of(spans, [](double span) { return span > 0; })) {
    const std::vector<Vec2> derivatives = derivativesAt(through, spans);
    for (size_t i = 0; i < spans.size(); ++i) {
      const size_t next = (i + 1) % through.size();
      const Cubic& cubic =
          curve.cubics.emplace_back(Cubic{through[i], through[i] + derivatives[i] * (spans[i] / 3),
                                          through[next] - derivatives[next] * (spans[i] / 3), through[next]});
      addExtremes(cubic, curve.bounds);
      for (size_t step = 1; step <= kStepsInSpan; ++step) {
        const Vec2 p = pointOn(cubic, static_cast<double>(step) / kStepsInSpan);
        curve.travelled.push_back(curve.travelled.back() + distance(curve.outline.back(), p));
        curve.outline.push_back(p);
      }
    }
    for (double& knot : curve.knots) knot /= curve.knots.back();
  }
  curve_ = std::make_shared<const Curve>(std::move(curve));
}

std::pair<const Cubic&, double> Spline::locate(double t) const {
  const std::vector<double>& travelled = curve_->travelled;
  const double along = (closed() && t != 1 ? t - std::floor(t) : std::clamp(t, 0.0, 1.0)) * length();
  const auto next = std::upper_bound(travelled.begin() + 1, travelled.end() - 1, along);
  const auto step = static_cast<size_t>(next - travelled.begin()) - 1;
  const double share = *next > next[-1] ? (along - next[-1]) / (*next - next[-1]) : 0;
  return {cubics()[step / kStepsInSpan], (static_cast<double>(step % kStepsInSpan) + share) / kStepsInSpan};
}

Vec2 Spline::pointAt(double t) const {
  if (isDegenerate()) return points().front();
  const auto [cubic, u] = locate(t);
  return pointOn(cubic, u);
}

Vec2 Spline::tangentAt(double t) const {
  if (isDegenerate()) return {1, 0};
  const auto [cubic, u] = locate(t);
  return unit(velocityOn(cubic, u));
}

double Spline::nearestParameter(Vec2 p) const {
  if (isDegenerate()) return 0;
  double t = 0;
  double least = Bounds::kFar;
  for (const Vec2 point : points()) least = std::min(least, 1.001 * dot(point - p, point - p) + 1e-300);
  const double within = std::sqrt(least);
  for (size_t i = 1; i < outline().size(); ++i) {
    if (i % kStepsInSpan == 1) {
      // No part of a span is further from its two ends together than its length.
      const size_t last = i - 1 + kStepsInSpan;
      if (distance(p, outline()[i - 1]) + distance(p, outline()[last]) - 2 * within >
          curve_->travelled[last] - curve_->travelled[i - 1]) {
        i = last;
        continue;
      }
    }
    const Vec2 step = outline()[i] - outline()[i - 1];
    const Vec2 from = p - outline()[i - 1];
    const double share = std::clamp(dot(from, step) / dot(step, step), 0.0, 1.0);
    const Vec2 gap = from - step * share;
    if (dot(gap, gap) < least) {
      least = dot(gap, gap);
      t = std::lerp(curve_->travelled[i - 1], curve_->travelled[i], share) / length();
    }
  }
  // The outline is off the curve by its sag, so the foot slides on along the curve while that brings it
  // nearer.
  double gap = distance(pointAt(t), p);
  for (int round = 0; round < 10; ++round) {
    const double next = std::clamp(t + dot(p - pointAt(t), tangentAt(t)) / length(), 0.0, 1.0);
    const double nextGap = distance(pointAt(next), p);
    if (nextGap >= gap) break;
    t = next;
    gap = nextGap;
  }
  return t;
}

double Spline::parameterOfPoint(size_t index) const {
  return isDegenerate() ? 0 : curve_->travelled[index * kStepsInSpan] / length();
}

}  // namespace inkcad
