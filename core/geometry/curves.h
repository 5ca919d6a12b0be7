#pragma once

#include <optional>
#include <vector>

#include "core/geometry/shape.h"

namespace inkcad {

/// About the origin.
Shape scaled(const Shape& shape, double factor);
Shape translated(const Shape& shape, Vec2 by);

/// The stretch of a curve between two parameters. On a closed curve they may run past 1.
Shape partOf(const Shape& curve, double from, double to);

/// The curve on the same carrier, running the same way, between two points on that carrier.
Shape respanned(const Shape& curve, Vec2 start, Vec2 end);

/// The parallel of a line or a round this far to the left, unless its radius would be gone.
std::optional<Shape> offsetBy(const Shape& curve, double left);

bool shareCarrier(const Shape& a, const Shape& b, double tolerance);

/// Where the endless lines or full circles meet. Two that touch within the tolerance meet once.
std::vector<Vec2> carrierCrossings(const Shape& a, const Shape& b, double tolerance);
std::optional<Vec2> carrierCrossingNear(const Shape& a, const Shape& b, Vec2 place, double tolerance);

/// Where two curves on different carriers cross or touch, at their ends too.
std::vector<Vec2> crossings(const Shape& a, const Shape& b, double tolerance);

/// Where a spline crosses itself, roughly.
std::vector<Vec2> selfCrossings(const Spline& spline);

/// Of curves that form a loop; positive if it runs counter-clockwise.
double signedArea(std::span<const Shape> loop);

/// Visits each pair of boxes that are within `margin` of each other, the lower index first.
void forEachNearPair(std::span<const Bounds> boxes, double margin,
                     const std::function<void(size_t, size_t)>& visit);

}  // namespace inkcad
