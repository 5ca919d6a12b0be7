#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/document_json.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using nlohmann::json;

/// Files like this are on people's disks. It must open whole in every later version.
constexpr const char* kVersionOne = R"({"format": "inkcad", "version": 1, "unit": "in", "trueSize": true,
  "view": {"center": [20, 5], "pixel": 0.125},
  "sketch": {"primitives": [{"type": "line", "start": [0, 0], "end": [40, 0]},
                            {"type": "circle", "center": [5, 5], "radius": 2, "construction": true}],
             "constraints": [{"type": "horizontal", "refs": ["0"], "inferred": true},
                             {"type": "length", "refs": ["0"], "value": 40, "label": [3, -8]}]},
  "ink": [{"primitives": [1], "points": [[3, 5.5], [5, 7], [0, 20]]}, {"primitives": [], "points": [[9], [9]]}]})";

TEST(DocumentJson, VersionOneOpensWholeAndSurvivesSaving) {
  const SavedDocument first = documentFromJson(json::parse(kVersionOne));
  for (const SavedDocument& document : {first, documentFromJson(json::parse(toDocumentJson(first)))}) {
    const Drawing& drawing = document.drawing;
    EXPECT_EQ(document.unit, Unit::Inch);
    EXPECT_EQ(document.view.value_or(View{}).pixel, 0.125);
    EXPECT_TRUE(drawing.trueSize && drawing.sketch.findPrimitive(2)->construction &&
                drawing.sketch.findConstraint(1)->inferred);
    EXPECT_EQ(drawing.sketch.findConstraint(2)->label, (Vec2{3, -8}));
    EXPECT_EQ(drawing.ink.find(1)->primitives, std::vector<Id>{2});
    EXPECT_EQ(drawing.ink.find(1)->samples->back(), (InkSample{{5.5, 7}, 20}));
    EXPECT_TRUE(drawing.ink.find(2)->primitives.empty());
  }
}

TEST(DocumentJson, FaultsAreNamed) {
  const std::initializer_list<std::tuple<const char*, json, const char*>> cases{
      {"/version", 2, "newer InkCAD, in format version 2"},
      {"/version", "1", "whole number"},
      {"/format", "other", "not an InkCAD document"},
      {"/unit", "cm", "\"unit\""},
      {"/ink/0/primitives/0", 2, "stroke 0: 2 names no primitive"},
      {"/view/pixel", 0, "\"pixel\""}};
  for (const auto& [place, value, words] : cases) {
    json document = json::parse(kVersionOne);
    document[json::json_pointer(place)] = value;
    try {
      documentFromJson(json::parse(document.dump()));
      ADD_FAILURE() << place << " was accepted";
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
  }
}

}  // namespace
}  // namespace inkcad::testing
