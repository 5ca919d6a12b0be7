#pragma once

#include <string>

#include "core/sketch/sketch.h"

namespace inkcad {

/// The body of a request that adds the sketch to the Top plane of an Onshape Part Studio.
/// The sketch must be solved: sides and angles are read from its geometry.
std::string toOnshapeJson(const Sketch& sketch);

}  // namespace inkcad
