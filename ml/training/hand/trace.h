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

/// The size that a hand's faults and speed go by: the route's own, unless it is very large or made of many
/// short legs, which are drawn a few at a time.
double workingSizeOf(const Route& route);

/// Follows a route with the hand's faults. `drawingSize` bounds how far it strays.
Trace traceRoute(const Route& route, const Habits& habits, double drawingSize, Random& random);

Bounds boundsOf(const Trace& trace);

}  // namespace inkcad
