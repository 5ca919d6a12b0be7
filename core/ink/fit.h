#pragma once

#include <span>

#include "core/geometry/shape.h"

namespace inkcad {

/// The least-squares shape of this kind that spans the points, which may come in any order but for a spline.
/// Points too straight for a round give a line, and points that all coincide give a point.
Shape fitShape(Kind kind, std::span<const Vec2> points);

/// The root mean square distance from the points to the shape.
double fitError(const Shape& shape, std::span<const Vec2> points);

/// Where two shapes that were drawn one after the other meet: the crossing of their carriers if it
/// is within `reach` of the place where the pen turned, else between the two at that place.
Vec2 meetingPoint(const Shape& first, const Shape& second, Vec2 turn, double reach);

}  // namespace inkcad
