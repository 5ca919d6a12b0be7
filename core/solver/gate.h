#pragma once

#include "core/sketch/sketch.h"
#include "core/solver/mobile.h"

namespace inkcad {

struct Proposal {
  Constraint constraint;
  double leeway = 1;   ///< Multiplies the reach of the primitives that it moves.
  int preference = 0;  ///< Of sets that mean the same, the one written has the lowest of these.
  double slide = 1;    ///< How many times further than that an end may move along its own curve.
};

/// Takes proposals in the order given, and keeps one only if it raises the rank, solves, collapses
/// nothing and leaves every primitive within its reach. Only the mobile primitives move. The sketch
/// must be solved, and so is the result. What it keeps is marked as inferred.
Sketch admit(const Sketch& sketch, std::span<const Mobile> mobiles, std::span<const Proposal> proposals);

}  // namespace inkcad
