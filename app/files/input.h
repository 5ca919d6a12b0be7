#pragma once

#include <filesystem>
#include <variant>

#include "core/ink/stroke.h"
#include "core/sketch/sketch.h"

namespace inkcad {

/// Ink in pixels, or a solved sketch.
using Input = std::variant<std::vector<Stroke>, Sketch>;

/// Everything in the file, whose ending gives its format. Throws an `Error` that names the file,
/// the line and the cause; constraints that cannot hold are such a cause.
std::vector<Input> readInputs(const std::filesystem::path& file);

}  // namespace inkcad
