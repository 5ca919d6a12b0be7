#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/sketch/sketch.h"

namespace inkcad {

inline constexpr size_t kMaxPrimitives = 100'000;
inline constexpr size_t kMaxConstraints = 3 * kMaxPrimitives;
inline constexpr size_t kMaxSplinePoints = 1000;

/// Documents of version 1 may hold angles of 180 degrees or more, which came from Onshape.
enum class WideAngles : std::uint8_t { Refused, Converted };

/// Throws an `Error` that names the primitive or constraint at fault. The item at index i gets id i + 1.
Sketch sketchFromJson(const nlohmann::json& value, WideAngles wide = WideAngles::Refused);

/// Only an editor needs to know which constraints were inferred and where labels are.
enum class Detail : std::uint8_t { Plain, Editing };

/// One line, without its line end, at full precision.
std::string toSketchJson(const Sketch& sketch, Detail detail = Detail::Plain);

}  // namespace inkcad
