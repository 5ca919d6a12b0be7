#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/ink/drawing.h"
#include "core/sketch/units.h"

namespace inkcad {

inline constexpr int kDocumentVersion = 1;

struct View {
  Vec2 center;
  double pixel = 1;  ///< Millimetres in a screen pixel.
};

/// What an `.inkcad` file holds.
struct SavedDocument {
  Drawing drawing;
  Unit unit = Unit::Millimetre;
  std::optional<View> view;
  std::string id;  ///< As JSON: what a batch called this drawing, if anything. Only sketch JSON keeps it.
};

/// Throws an `Error` that names the cause, such as a newer version.
SavedDocument documentFromJson(const nlohmann::json& value);
std::string toDocumentJson(const SavedDocument& document);

/// Its sketch and its id as sketch JSON, with a line end.
std::string toSketchLine(const SavedDocument& document);

}  // namespace inkcad
