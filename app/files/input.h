#pragma once

#include <filesystem>
#include <variant>

#include "core/formats/document_json.h"

namespace inkcad {

/// One drawing from a file.
struct Input {
  /// Ink in pixels; a document, which a bare sketch becomes with its true size and no ink; or a picture,
  /// which is only named, since a batch of them would not fit in memory.
  std::variant<std::vector<Stroke>, SavedDocument, std::filesystem::path> content;
  std::string place;    ///< The file, and the line if it has several.
  std::string leftOut;  ///< What it had that InkCAD cannot hold, in words.
  std::string id;       ///< Its `id`, as JSON, if it has one.
  std::string name;     ///< Only an Onshape sketch has one.

  /// It is ink or a picture, and has yet to be recognised.
  bool isDrawn() const { return !std::holds_alternative<SavedDocument>(content); }

  /// The document with its sketch solved, or an `Error` that names the place and what cannot hold.
  SavedDocument solvedDocument() const;
};

/// Throws an `Error` that names the constraints that cannot hold.
Sketch solvedOrThrow(const Sketch& sketch);

/// Whether these are several Onshape sketches, among which a person can pick by name.
inline bool isPartStudio(std::span<const Input> inputs) {
  return inputs.size() > 1 &&
         std::ranges::none_of(inputs, [](const Input& input) { return input.name.empty(); });
}

/// Everything in the file, whose ending gives its format. Throws an `Error` that names the file,
/// the line and the cause.
std::vector<Input> readInputs(const std::filesystem::path& file);

/// Throws an `Error` with the cause if `readInputs` would refuse a file of this name that held the
/// documents. Formats that are only written pass.
void checkReadable(const std::filesystem::path& file, std::span<const SavedDocument> documents);

}  // namespace inkcad
