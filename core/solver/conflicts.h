#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// For each conflict among the driving constraints, a set that cannot hold together but can without any
/// one of them; of several such sets, the smallest that is found. Sizes come first. The work is bounded,
/// so a conflict that runs through hundreds of constraints may be named with some to spare.
std::vector<Id> smallestConflicts(const Sketch& sketch);

}  // namespace inkcad
