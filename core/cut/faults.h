#pragma once

#include "core/sketch/contours.h"

namespace inkcad {

struct Crossing {
  Id first = 0;
  Id second = 0;
  Vec2 at;
};

/// What would spoil a cut.
struct Faults {
  std::vector<Vec2> openEnds;
  std::vector<Shape> overlaps;
  std::vector<Crossing> crossings;  ///< Also where curves touch, or more than two meet.
};

Faults faultsOf(const Sketch& sketch);

/// The curves to be cut whose size, or whose place in the part, no dimension or constraint settles.
/// Where the part as a whole lies makes no difference to it.
std::vector<Id> unsizedCurves(Sketch sketch);

}  // namespace inkcad
