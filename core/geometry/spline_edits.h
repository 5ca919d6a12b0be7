#pragma once

#include "core/geometry/shape.h"

namespace inkcad {

/// The directions in which an open spline is to start and to end, where they matter.
using Aims = std::array<std::optional<Vec2>, 2>;

/// All its points but its ends.
std::span<const Vec2> innerPointsOf(const Spline& spline);

/// Bent near its ends, which stay, until they run that way. Degenerate if they cannot.
Spline aimed(const Spline& spline, const Aims& aims);

/// An open spline with its ends moved, and the rest drawn after them.
Spline stretched(const Spline& spline, Vec2 start, Vec2 end);

/// An open spline that closely follows this stretch of another, and has the same tangents at its ends.
Spline stretchOf(const Spline& spline, double from, double to);

/// Tangent arcs and lines that stay within the tolerance of the spline.
std::vector<Shape> arcsAlong(const Spline& spline, double tolerance);

}  // namespace inkcad
