#include "core/ink/fit.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <optional>
#include <vector>

#include "core/ink/fit_spline.h"

namespace inkcad {
namespace {

constexpr double kFlattestRadius = 200;  // In lengths of the ink; beyond it the centre is noise.
constexpr double kWidestSweep = kTau - 0.02;

Vec2 meanOf(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 p : points) sum += p;
  return sum / static_cast<double>(points.size());
}

Line fitLine(std::span<const Vec2> points) {
  const Vec2 mean = meanOf(points);
  Vec2 spread;
  for (const Vec2 p : points) {
    const Vec2 d = p - mean;
    spread += {d.x * d.x - d.y * d.y, 2 * d.x * d.y};
  }
  const Vec2 along = heading(angleOf(spread) / 2);
  double low = 0;
  double high = 0;
  for (const Vec2 p : points) {
    low = std::min(low, dot(p - mean, along));
    high = std::max(high, dot(p - mean, along));
  }
  return {mean + along * low, mean + along * high};
}

/// An algebraic fit, then Gauss-Newton on true distances, because the first shrinks short arcs.
std::optional<Circle> fitCircle(std::span<const Vec2> points, double size) {
  const Vec2 mean = meanOf(points);
  Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
  Eigen::Vector3d right = Eigen::Vector3d::Zero();
  for (const Vec2 p : points) {
    const Vec2 d = (p - mean) / size;
    const Eigen::Vector3d row(2 * d.x, 2 * d.y, 1);
    normal += row * row.transpose();
    right += row * dot(d, d);
  }
  if (normal(0, 0) * normal(1, 1) - normal(0, 1) * normal(0, 1) < 1e-9 * normal(2, 2) * normal(2, 2)) {
    return {};
  }
  Eigen::Vector3d x = normal.ldlt().solve(right);
  x[2] = std::sqrt(x[2] + x.head<2>().squaredNorm());

  for (int iteration = 0; iteration < 8; ++iteration) {
    normal.setZero();
    right.setZero();
    for (const Vec2 p : points) {
      const Vec2 spoke = (p - mean) / size - Vec2{x[0], x[1]};
      const Vec2 out = unit(spoke);
      const Eigen::Vector3d row(out.x, out.y, 1);
      normal += row * row.transpose();
      right += row * (dot(spoke, out) - x[2]);
    }
    const Eigen::Vector3d step = normal.ldlt().solve(right);
    x += step;
    if (step.norm() < 1e-6) break;
  }
  if (!x.allFinite() || x[2] <= 0 || x[2] > kFlattestRadius) return {};
  return Circle{mean + Vec2{x[0], x[1]} * size, x[2] * size};
}

/// The part of the circle that the points cover: all but the widest gap between them.
Arc coveredArc(const Circle& circle, std::span<const Vec2> points) {
  std::vector<double> angles;
  angles.reserve(points.size());
  for (const Vec2 p : points) angles.push_back(angleOf(p - circle.center));
  std::ranges::sort(angles);
  double start = angles.front();
  double gap = angles.front() + kTau - angles.back();
  for (size_t i = 1; i < angles.size(); ++i) {
    if (angles[i] - angles[i - 1] > gap) {
      gap = angles[i] - angles[i - 1];
      start = angles[i];
    }
  }
  return arcAround(circle, start, std::min(kTau - gap, kWidestSweep));
}

}  // namespace

Shape fitShape(Kind kind, std::span<const Vec2> points) {
  const Bounds bounds = boundsOf(points);
  if (kind == Kind::Point || bounds.longSide() == 0) return Point{bounds.center()};
  if (kind == Kind::Line) return fitLine(points);
  if (kind == Kind::Spline) return fitSpline(points);
  const std::optional<Circle> circle = fitCircle(points, bounds.longSide());
  if (!circle) return fitLine(points);
  if (kind == Kind::Circle) return *circle;
  return coveredArc(*circle, points);
}

double fitError(const Shape& shape, std::span<const Vec2> points) {
  double sum = 0;
  for (const Vec2 p : points) sum += std::pow(distanceTo(shape, p), 2);
  return points.empty() ? 0 : std::sqrt(sum / static_cast<double>(points.size()));
}

Vec2 meetingPoint(const Shape& first, const Shape& second, Vec2 turn, double reach) {
  constexpr double kShallowestCrossing = 0.3;  // A sine; flatter crossings slide far with little noise.
  const Vec2 between = (projectOnCarrier(first, turn) + projectOnCarrier(second, turn) + turn * 2) / 4;
  const auto directionAt = [](const Shape& shape, Vec2 p) {
    return isRound(shape) ? leftOf(unit(p - circleOf(shape).center))
                          : tangentAt(shape, nearestParameter(shape, p));
  };
  Vec2 crossing = between;
  for (int iteration = 0; iteration < 3; ++iteration) {
    const Vec2 a = projectOnCarrier(first, crossing);
    const Vec2 b = projectOnCarrier(second, crossing);
    const Vec2 u = directionAt(first, a);
    const Vec2 v = directionAt(second, b);
    if (std::abs(cross(u, v)) < kShallowestCrossing) return between;
    crossing = a + u * (cross(b - a, v) / cross(u, v));
  }
  return distance(crossing, turn) <= reach ? crossing : between;
}

}  // namespace inkcad
