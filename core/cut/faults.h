#pragma once

#include "core/cut/arrangement.h"
#include "core/sketch/contours.h"

namespace inkcad {

/// What would spoil a cut.
struct Faults {
  std::vector<Vec2> openEnds;
  std::vector<Shape> overlaps;
  std::vector<Crossing> crossings;  ///< Not where curves only touch, or one ends on another.
};

Faults faultsOf(const Arrangement& arrangement);
Faults faultsOf(const Sketch& sketch);

/// The curves to be cut whose size, or whose place in the part, no dimension or constraint settles.
/// Where the part as a whole lies makes no difference to it.
std::vector<Id> unsizedCurves(Sketch sketch);

}  // namespace inkcad
