#pragma once

#include "core/ink/joins.h"
#include "ml/training/hand/route.h"

namespace inkcad {

struct TracePoint {
  Vec2 at;
  int primitive = kStray;
  double slowness = 0;  ///< The logarithm of how much slower than usual the pen is here.
};

/// The path that the pen's tip really takes, in fine steps.
using Trace = std::vector<TracePoint>;

/// Follows a route with the hand's faults. `drawingSize` bounds how far it strays.
Trace traceRoute(const Route& route, const Habits& habits, double drawingSize, Random& random);

/// Adds the flicks that a pen makes as it lands and lifts.
void addHooks(Trace& trace, const Habits& habits, Random& random);

Bounds boundsOf(const Trace& trace);

}  // namespace inkcad
