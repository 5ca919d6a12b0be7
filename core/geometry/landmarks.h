#pragma once

#include <array>

#include "core/geometry/shape.h"

namespace inkcad {

/// A shape's start, middle and end: enough to tell how far it is from another.
using Landmarks = std::array<Vec2, 3>;

inline Landmarks landmarksOf(const Shape& shape) {
  return {startOf(shape), pointAt(shape, 0.5), endOf(shape)};
}

inline double landmarkGap(const Landmarks& a, const Landmarks& b) {
  const double forward = std::max(distance(a[0], b[0]), distance(a[2], b[2]));
  const double backward = std::max(distance(a[0], b[2]), distance(a[2], b[0]));
  return std::max(distance(a[1], b[1]), std::min(forward, backward));
}

}  // namespace inkcad
