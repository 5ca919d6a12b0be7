#pragma once

#include <string>

#include "core/sketch/sketch.h"

namespace inkcad {

enum class Plane : std::uint8_t { Top, Front, Right };
inline constexpr std::array<std::string_view, 3> kPlaneNames{"Top", "Front", "Right"};

/// The body of a request that adds the sketch to a plane of an Onshape Part Studio.
/// The sketch must be solved: sides and angles are read from its geometry.
std::string toOnshapeJson(const Sketch& sketch, Plane plane = Plane::Top);

}  // namespace inkcad
