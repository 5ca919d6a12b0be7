#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// The ends of solid curves that no constraint holds on other solid geometry, in order. A tie to construction
/// geometry, a point or the origin closes nothing. Unlike `faultsOf`, it is quick enough for every frame.
std::vector<Ref> looseEnds(const Sketch& sketch);

}  // namespace inkcad
