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

Sketch byNetworkAlone(const Networks& networks, const std::vector<Stroke>& strokes) {
  Sketch sketch;
  for (const Stroke& stroke : strokes) {
    const Window window(boundsOf(stroke));
    for (const Guess& guess : pooled(networks.guess({stroke}, window))) {
      if (guess.presence > 0.5)
        sketch.add(
            Primitive{counterClockwise(mapped(guess.shape(), [&](Vec2 p) { return window.toScreen(p); }))});
    }
  }
  return sketch;
}

Sketch withRefit(const Networks& networks, const std::vector<Stroke>& strokes) {
  std::vector<GroupMember> group;
  for (const Stroke& stroke : strokes) addToGroup(networks, readStroke(networks, stroke), group);
  Sketch sketch;
  for (const GroupMember& member : group)
    sketch.add(Primitive{counterClockwise(member.piece->shape), member.piece->construction});
  return sketch;
}

Sketch read(const std::string& variant, const Networks& networks, const nlohmann::json& value) {
  if (!value.contains("drawing")) return constrainSketch(networks, sketchFromJson(value));
  if (variant == "network") return byNetworkAlone(networks, inkFromJson(value));
  return variant == "refit" ? withRefit(networks, inkFromJson(value))
                            : recognise(networks, inkFromJson(value)).sketch;
}

std::unique_ptr<Networks> networksFor(const std::string& variant) {
  if (variant == "primitive-rules") return std::make_unique<PrimitivesByRules>(weightsFolder());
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
      ->check(CLI::IsMember({"network", "refit", "primitive-rules", "constraint-rules"}));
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
