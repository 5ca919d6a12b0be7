#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// The constraints that say this of a selection, or none if it cannot be said of it. Several lines or
/// rounds may be made alike at once, and holes stand for their centres where points are wanted.
std::vector<Constraint> constraintsFor(const Sketch& sketch, std::span<const Ref> picked,
                                       ConstraintType type);

/// What holds the closed outline that these belong to in the middle of the one around it, by way of
/// construction points that are added to the sketch; or on the origin, if none is around it.
/// Nothing if an outline has no middle to hold it by.
std::vector<Constraint> centring(Sketch& sketch, std::span<const Id> ids);

}  // namespace inkcad
