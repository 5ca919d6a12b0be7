#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/formats/sketch_json.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/continuation.h"
#include "ml/recognise/reader.h"
#include "ml/recognise/recogniser.h"
#include "tests/ablation/rules.h"
#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

/// The variants that leave out the constraints, and what their judge weighs.
std::map<std::string, JudgeWeights> judges() {
  return {{"unconstrained", {}},
          {"odds-alone", {0, 0, 0, 0}},
          {"no-misfit", {.misfit = 0}},
          {"no-smallness", {.smallness = 0}},
          {"no-spline-price", {.spline = 0}},
          {"no-dissent", {.dissent = 0}}};
}

Sketch unconstrained(const Networks& networks, const std::vector<Stroke>& strokes,
                     const JudgeWeights& weights) {
  std::vector<GroupMember> group;
  for (const Stroke& stroke : strokes)
    addToGroup(networks, readingsOf(networks, stroke, 1, weights).front().pieces, group);
  Sketch sketch;
  for (const GroupMember& member : group)
    sketch.add(Primitive{counterClockwise(member.piece->shape), member.piece->construction});
  return sketch;
}

Sketch read(const std::string& variant, const Networks& networks, const nlohmann::json& value) {
  if (!value.contains("drawing")) return constrainSketch(networks, sketchFromJson(value));
  return judges().contains(variant) ? unconstrained(networks, inkFromJson(value), judges().at(variant))
                                    : recognise(networks, inkFromJson(value)).sketch;
}

std::unique_ptr<Networks> networksFor(const std::string& variant) {
  if (variant == "constraint-rules") return std::make_unique<ConstraintsByRules>(weightsFolder());
  return std::make_unique<Networks>(weightsFolder());
}

}  // namespace
}  // namespace inkcad::testing

int main(int argc, char** argv) try {
  CLI::App app("Stands in for inkcad before a scorer, with part of the recogniser taken out or replaced.");
  std::string variant;
  std::string command;
  std::filesystem::path input;
  std::filesystem::path output;
  app.add_option("--variant", variant)
      ->envname("INKCAD_VARIANT")
      ->required()
      ->check(CLI::IsMember(inkcad::testing::judges()) | CLI::IsMember({"constraint-rules"}));
  app.add_option("COMMAND", command)->check(CLI::IsMember({"convert", "constrain"}));
  app.add_option("IN", input, "Ink (.ndjson) or sketches (.jsonl)")->required();
  app.add_option("-o", output, "Sketches (.jsonl)")->required();
  CLI11_PARSE(app, argc, argv);
  const std::unique_ptr networks = inkcad::testing::networksFor(variant);
  std::ofstream lines(output);
  inkcad::forEachJsonValue(
      input, inkcad::JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
        lines << inkcad::toSketchJson(inkcad::testing::read(variant, *networks, value)) << '\n';
      });
  return lines.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "inkcad-ablation: " << error.what() << '\n';
  return 1;
}
