#pragma once

#include "core/geometry/spline.h"

namespace inkcad {

/// The spline with the fewest points that follows the path, which must have some length. It is closed if
/// the path comes round to its start and runs on the same way.
Spline fitSpline(std::span<const Vec2> path);

}  // namespace inkcad
