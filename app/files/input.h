#pragma once

#include <filesystem>
#include <variant>

#include "core/formats/document_json.h"

namespace inkcad {

/// Ink in pixels, or a document with a solved sketch. A bare sketch has its true size and no ink.
/// A picture is only named, since a batch of them would not fit in memory.
using Input = std::variant<std::vector<Stroke>, SavedDocument, std::filesystem::path>;

/// Throws an `Error` that names the constraints that cannot hold.
Sketch solvedOrThrow(const Sketch& sketch);

/// Everything in the file, whose ending gives its format. Throws an `Error` that names the file,
/// the line and the cause; constraints that cannot hold are such a cause.
std::vector<Input> readInputs(const std::filesystem::path& file);

}  // namespace inkcad
