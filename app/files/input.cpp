#include "app/files/input.h"

#include <format>
#include <nlohmann/json.hpp>

#include "app/files/endings.h"
#include "app/files/pictures.h"
#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/formats/onshape.h"
#include "core/formats/onshape_reader.h"
#include "core/formats/sketch_json.h"
#include "core/solver/solver.h"

namespace inkcad {

Sketch solvedOrThrow(const Sketch& sketch) {
  constexpr size_t kMostNamed = 20;
  const Solution solution = solve(sketch);
  // What the editor let in must open again, even if rounding in the file has put it a little off.
  if (solution.solved() || isSolved(sketch, 1e3 * kNearlySolved)) return solution.sketch;
  std::string names;
  for (const Id id : solution.conflicting | std::views::take(kMostNamed)) {
    names +=
        std::format("{}{} ({})", names.empty() ? "" : ", ", id - 1, nameOf(sketch.findConstraint(id)->type));
  }
  if (solution.conflicting.size() > kMostNamed) {
    names += std::format(" and {} more", solution.conflicting.size() - kMostNamed);
  }
  if (solution.spoils) throw Error("these would turn the shape inside out or collapse part of it: " + names);
  throw Error("these constraints cannot hold together: " + names);
}

SavedDocument Input::solvedDocument() const try {
  SavedDocument document = std::get<SavedDocument>(content);
  document.drawing.sketch = solvedOrThrow(document.drawing.sketch);
  return document;
} catch (const Error& error) {
  throw Error(std::format("{}: {}", place, error.what()));
}

std::vector<Input> readInputs(const std::filesystem::path& file) {
  if (isPictureFile(file)) return {{file, file.string()}};
  const bool ink = hasEnding(file, ".ndjson");
  const bool whole = hasEnding(file, ".inkcad");
  const bool lines = ink || hasEnding(file, ".jsonl");
  if (!lines && !whole && !hasEnding(file, ".json")) {
    throw Error(
        std::format("{}: only documents (.inkcad), ink (.ndjson), pictures (.png, .jpg, .webp, .tif, .bmp) "
                    "and sketches (.json, "
                    ".jsonl, .onshape.json) can be read",
                    file.string()));
  }
  std::vector<Input> inputs;
  const auto bare = [](const Sketch& sketch) { return SavedDocument{{.sketch = sketch, .trueSize = true}}; };
  const auto idOf = [](const nlohmann::json& value) {
    return hasMember(value, "id") ? value["id"].dump() : "";
  };
  forEachJsonValue(
      file, lines ? JsonLayout::OnePerLine : JsonLayout::OneValue,
      [&](const nlohmann::json& value, const std::string& place) {
        if (ink) {
          inputs.push_back({.content = inkFromJson(value), .place = place, .id = idOf(value)});
        } else if (whole || !isOnshapeJson(value)) {
          inputs.push_back({.content = whole ? documentFromJson(value) : bare(sketchFromJson(value)),
                            .place = place,
                            .id = idOf(value)});
        } else {
          for (const auto& [sketch, leftOut, name] : sketchesFromOnshape(value)) {
            std::string& words =
                inputs.emplace_back(Input{.content = bare(sketch), .place = place, .name = name}).leftOut;
            for (const std::string& kind : leftOut) words += (words.empty() ? "Left out: " : "; ") + kind;
          }
        }
      });
  return inputs;
}

void checkReadable(const std::filesystem::path& file, std::span<const SavedDocument> documents) {
  const bool whole = hasEnding(file, ".inkcad");
  if (!whole && !hasEnding(file, ".json") && !hasEnding(file, ".jsonl")) return;
  size_t bytes = 0;
  for (const SavedDocument& document : documents) {
    const bool onshape = hasEnding(file, ".onshape.json");
    const std::string text = whole     ? toDocumentJson(document)
                             : onshape ? toOnshapeJson(document.drawing.sketch)
                                       : toSketchLine(document);
    bytes += text.size();
    if (bytes > kMaxFileBytes) throw Error(std::format("larger than {} MB", kMaxFileBytes >> 20));
    const nlohmann::json value = parseJson(text);
    if (onshape) {
      sketchesFromOnshape(value);
    } else {
      solvedOrThrow(whole ? documentFromJson(value).drawing.sketch : sketchFromJson(value));
    }
  }
}

}  // namespace inkcad
