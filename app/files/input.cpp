#include "app/files/input.h"

#include <format>
#include <nlohmann/json.hpp>

#include "app/files/endings.h"
#include "app/files/pictures.h"
#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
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
  throw Error("these constraints cannot hold together: " + names);
}

namespace {

bool isReadable(const std::filesystem::path& file) {
  const auto endsIn = [&](const char* ending) { return hasEnding(file, ending); };
  return std::ranges::any_of(std::array{".inkcad", ".json", ".jsonl", ".ndjson"}, endsIn) &&
         !endsIn(".onshape.json");
}

}  // namespace

std::vector<Input> readInputs(const std::filesystem::path& file) {
  if (isPictureFile(file)) return {file};
  if (!isReadable(file)) {
    throw Error(
        std::format("{}: only documents (.inkcad), ink (.ndjson), pictures (.png, .jpg) and sketches (.json, "
                    ".jsonl) can be read",
                    file.string()));
  }
  const bool ink = hasEnding(file, ".ndjson");
  const bool whole = hasEnding(file, ".inkcad");
  const JsonLayout layout = hasEnding(file, ".json") ? JsonLayout::OneValue : JsonLayout::OnePerLine;
  std::vector<Input> inputs;
  forEachJsonValue(file, whole ? JsonLayout::Document : layout, [&](const nlohmann::json& value) {
    if (ink) {
      inputs.emplace_back(inkFromJson(value));
      return;
    }
    SavedDocument document =
        whole ? documentFromJson(value) : SavedDocument{{.sketch = sketchFromJson(value), .trueSize = true}};
    document.drawing.sketch = solvedOrThrow(document.drawing.sketch);
    inputs.emplace_back(std::move(document));
  });
  return inputs;
}

}  // namespace inkcad
