#pragma once

#include "core/edit/edit.h"
#include "core/sketch/fillets.h"

namespace inkcad {

/// The corners at the picked ends, and between the picked curves. A spline has no parallel to round it by,
/// and so makes none.
std::vector<Joint> cornersAmong(const Sketch& sketch, std::span<const Ref> picked);

/// The largest radius that takes no more than this share of the curves beside any of the corners.
double filletRoom(const Sketch& sketch, std::span<const Joint> corners, double share);

/// Rounds the corners with equal tangent arcs, which are what it makes. Sizes to a corner stay, on a
/// construction point.
Edited fillet(Sketch sketch, std::span<const Joint> corners, double radius);

/// Takes out fillets or chamfers, and carries their neighbours on until they meet.
Edited sharpen(Sketch sketch, std::span<const Id> curves);

}  // namespace inkcad
