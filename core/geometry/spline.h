#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/bounds.h"

namespace inkcad {

/// The control points of a Bézier curve.
using Cubic = std::array<Vec2, 4>;

/// The C2 cubic through some points, with centripetal knots and no bend at its ends. Copies share their data.
class Spline {
 public:
  /// A closed one does not repeat its first point.
  explicit Spline(std::vector<Vec2> points, bool closed = false);

  const std::vector<Vec2>& points() const { return curve_->points; }
  bool closed() const { return curve_->closed; }

  /// It has too few points, or two in a row are the same. It then has no cubics.
  bool isDegenerate() const { return curve_->cubics.empty(); }

  /// One for each span, with the knots between them running from 0 to 1.
  const std::vector<Cubic>& cubics() const { return curve_->cubics; }
  const std::vector<double>& knots() const { return curve_->knots; }

  /// A fine polyline along it.
  const std::vector<Vec2>& outline() const { return curve_->outline; }
  double length() const { return curve_->travelled.back(); }
  const Bounds& bounds() const { return curve_->bounds; }

  // `t` runs from 0 to 1 at nearly even speed, and on round a closed spline.
  Vec2 pointAt(double t) const;
  Vec2 tangentAt(double t) const;
  double nearestParameter(Vec2 p) const;
  double parameterOfPoint(size_t index) const;

  bool operator==(const Spline& other) const {
    return closed() == other.closed() && points() == other.points();
  }

 private:
  struct Curve {
    std::vector<Vec2> points;
    bool closed = false;
    std::vector<double> knots;
    std::vector<Cubic> cubics;
    std::vector<Vec2> outline;
    std::vector<double> travelled;  ///< To each point of the outline.
    Bounds bounds;
  };

  /// The cubic at `t`, and the parameter within it.
  std::pair<const Cubic&, double> locate(double t) const;

  std::shared_ptr<const Curve> curve_;
};

}  // namespace inkcad
