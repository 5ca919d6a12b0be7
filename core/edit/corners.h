#pragma once

#include <array>
#include <map>

#include "core/edit/edit.h"

namespace inkcad {

/// The ends of two curves that are joined.
using Joint = std::array<Ref, 2>;

/// For each end that is joined to exactly one other, that other. Where solid curves meet, construction
/// geometry does not count.
std::map<Ref, Ref> partnersOfEnds(const Sketch& sketch);

/// How far the way turns at a joint, from the first curve into the second.
double turnAt(const Sketch& sketch, const Joint& joint);

/// The corners at the picked ends, and between the picked curves. A spline has no parallel to round it by,
/// and so makes none.
std::vector<Joint> cornersAmong(const Sketch& sketch, std::span<const Ref> picked);

/// The largest radius that takes no more than this share of the curves beside any of the corners.
double filletRoom(const Sketch& sketch, std::span<const Joint> corners, double share);

/// Rounds the corners with equal tangent arcs, which are what it makes. Sizes to a corner stay, on a
/// construction point.
Edited fillet(Sketch sketch, std::span<const Joint> corners, double radius);

/// Where the curves on either side of this one would meet without it.
std::optional<Vec2> sharpCornerOf(const Sketch& sketch, const std::map<Ref, Ref>& partners, Id curve);

/// Takes out fillets or chamfers, and carries their neighbours on until they meet.
Edited sharpen(Sketch sketch, std::span<const Id> curves);

}  // namespace inkcad
