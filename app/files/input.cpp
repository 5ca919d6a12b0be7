#include "app/files/input.h"

#include <format>
#include <nlohmann/json.hpp>

#include "app/files/endings.h"
#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

Sketch solvedOrThrow(const Sketch& sketch) {
  constexpr size_t kMostNamed = 20;
  const Solution solution = solve(sketch);
  if (solution.solved()) return solution.sketch;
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

}  // namespace

std::vector<Input> readInputs(const std::filesystem::path& file) {
  const bool ink = hasEnding(file, ".ndjson");
  const bool single = hasEnding(file, ".json");
  if (hasEnding(file, ".onshape.json") || !(ink || single || hasEnding(file, ".jsonl"))) {
    throw Error(
        std::format("{}: only ink (.ndjson) and sketches (.json, .jsonl) can be read", file.string()));
  }
  std::vector<Input> inputs;
  forEachJsonValue(
      file, single ? JsonLayout::OneValue : JsonLayout::OnePerLine, [&](const nlohmann::json& value) {
        inputs.push_back(ink ? Input{inkFromJson(value)} : Input{solvedOrThrow(sketchFromJson(value))});
      });
  return inputs;
}

}  // namespace inkcad
