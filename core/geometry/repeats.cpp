#include "core/geometry/repeats.h"

#include <utility>

#include "core/geometry/box_index.h"

namespace inkcad {

bool isSameCurve(const Shape& a, const Shape& b, double tolerance) {
  const auto liesAlong = [&](const Shape& own, const Shape& other) {
    const auto* spline = std::get_if<Spline>(&own);
    // Two different cubics have at most nine points in common.
    const size_t steps = 10 * (spline != nullptr ? spline->points().size() : 1);
    // The ends come first, as they tell most curves apart.
    if (distanceTo(other, endOf(own)) > tolerance) return false;
    for (size_t i = 0; i < steps; ++i) {
      if (distanceTo(other, pointAt(own, static_cast<double>(i) / static_cast<double>(steps))) > tolerance)
        return false;
    }
    return true;
  };
  return a == b || (liesAlong(a, b) && liesAlong(b, a));
}

std::vector<int> copiesAmong(std::span<const Shape> curves, double tolerance) {
  std::vector<Bounds> marks;
  for (const Shape& curve : curves) {
    // Off the middle and the corners of its box, which concentric circles and spokes have in common.
    const Bounds box = boundsOf(curve);
    marks.emplace_back().add(lerp(box.min, box.max, 0.3));
  }
  const BoxIndex index(marks);
  std::vector<int> copies(curves.size(), 1);
  for (size_t i = 0; i < curves.size(); ++i) {
    // Neighbours in a row of such short curves would pass for repeats.
    if (copies[i] == 0 || lengthOf(curves[i]) < 2 * tolerance) continue;
    for (const size_t k : index.near(marks[i], tolerance)) {
      if (k > i && copies[k] > 0 && isSameCurve(curves[i], curves[k], tolerance))
        copies[i] += std::exchange(copies[k], 0);
    }
  }
  return copies;
}

}  // namespace inkcad
