#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/formats/ink_json.h"
#include "core/sketch/contours.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

std::string complaintAbout(const std::string& json) {
  try {
    parseSketch(json);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

TEST(SketchJson, WhatIsWrittenReadsBackTheSame) {
  check([] {
    Random random = anyRandom();
    const Sketch sketch = generatedSketch(random);
    const Sketch back = parseSketch(toSketchJson(sketch, Detail::Editing));
    RC_ASSERT(back.primitiveCount() == sketch.primitiveCount());
    RC_ASSERT(std::ranges::equal(back.constraints(), sketch.constraints()));
    for (const Primitive& primitive : sketch.primitives()) {
      RC_ASSERT(startOf(back.shape(primitive.id)) == startOf(primitive.shape));
      RC_ASSERT(shapeGap(back.shape(primitive.id), primitive.shape) < 1e-10);
      RC_ASSERT(back.findPrimitive(primitive.id)->construction == primitive.construction);
    }
  });
}

TEST(SketchJson, ReferencesCloseUpAfterADeletion) {
  Sketch sketch = filletedPlate();
  sketch.removePrimitives(std::array<Id, 2>{1, 4});
  const Sketch back = parseSketch(toSketchJson(sketch));
  EXPECT_EQ(back.constraintCount(), sketch.constraintCount());
  EXPECT_TRUE(isSolved(back));
}

TEST(SketchJson, KeepsDimensionsAndTheOriginAndIgnoresUnknownKeys) {
  const std::string primitives = R"("primitives":[{"type":"point","at":[3.0,4.0]}])";
  const std::string constraints =
      R"("constraints":[{"type":"distance","refs":["0","origin"],"value":4.0,"direction":"vertical","driven":true}])";
  EXPECT_EQ(toSketchJson(parseSketch(R"({"note":1,)" + primitives + "," + constraints + "}")),
            "{" + primitives + "," + constraints + "}");
}

TEST(SketchJson, FaultsAreNamed) {
  const auto withPrimitive = [](const std::string& item) {
    return complaintAbout(R"({"primitives":[)" + item + "]}");
  };
  const auto withConstraint = [](const std::string& item) {
    return complaintAbout(R"({"primitives":[{"type":"line","start":[0,0],"end":[1,0]}],"constraints":[)" +
                          item + "]}");
  };
  EXPECT_EQ(complaintAbout("[]"), R"("primitives" is missing)");
  EXPECT_EQ(withPrimitive(R"({"type":"line","start":[0,0]})"), R"(primitive 0: "end" is missing)");
  EXPECT_EQ(withPrimitive(R"({"type":"line","start":[1,1],"end":[1,1]})"),
            "primitive 0: the line has no length");
  EXPECT_EQ(withPrimitive(R"({"type":"arc","start":[0,0],"mid":[1,0],"end":[2,0]})"),
            "primitive 0: the arc's three points are in line");
  EXPECT_EQ(withPrimitive(R"({"type":"arc","start":[0,0],"mid":[3,0],"end":[2,0]})"),
            "primitive 0: the arc's three points are in line");
  EXPECT_EQ(withPrimitive(R"({"type":"circle","center":[0,0],"radius":-1})"),
            "primitive 0: the radius must be positive");
  EXPECT_EQ(withPrimitive(R"({"type":"point","at":[0,"1"]})"),
            "primitive 0: at must be a number, not string");
  EXPECT_EQ(withPrimitive(R"({"type":"point","at":[0,1e300]})"), "primitive 0: at is beyond 1e+09");
  EXPECT_EQ(withConstraint(R"({"type":"vertical","refs":["1"]})"), R"(constraint 0: "1" names no primitive)");
  EXPECT_EQ(withConstraint(R"({"type":"fix","refs":["0.center"]})"),
            R"(constraint 0: fix cannot be put on ["0.center"])");
  EXPECT_EQ(withConstraint(R"({"type":"length","refs":["0"],"value":0})"),
            "constraint 0: the value must be positive");
}

TEST(InkJson, FlipsYAndTakesStrokesWithOrWithoutTimes) {
  const auto strokes =
      inkFromJson(nlohmann::json::parse(R"({"drawing":[[[1,2],[3,4],[0,16]],[[],[]],[[5],[6]]]})"));
  EXPECT_TRUE(strokes == (std::vector<Stroke>{{{{1, -3}, 0}, {{2, -4}, 16}}, {{{5, -6}, 0}}}));
  EXPECT_THROW(inkFromJson(nlohmann::json::parse(R"({"drawing":[[[1,2],[3]]]})")), Error);
}

TEST(Contours, RunExactlyEndToStartAndCoverEveryCurve) {
  check([] {
    Random random = anyRandom();
    const Sketch sketch = generatedSketch(random);
    std::vector<Shape> cut;
    for (const Contour& contour : cutContours(sketch)) {
      for (size_t i = 1; i < contour.shapes.size(); ++i) {
        RC_ASSERT(endOf(contour.shapes[i - 1]) == startOf(contour.shapes[i]));
      }
      RC_ASSERT(contour.closed == (endOf(contour.shapes.back()) == startOf(contour.shapes.front())));
      cut.insert(cut.end(), contour.shapes.begin(), contour.shapes.end());
    }
    for (const Primitive& primitive : sketch.primitives()) {
      if (primitive.construction || kindOf(primitive.shape) == Kind::Point) continue;
      RC_ASSERT(std::ranges::count_if(
                    cut, [&](const Shape& shape) { return shapeGap(shape, primitive.shape) < 1e-6; }) == 1);
    }
  });
}

TEST(Contours, ASpurAndADoubledEdgeLeaveTheOutlineClosedAndLast) {
  Sketch sketch = filletedPlate();
  sketch.add(Primitive{Line{{10, 0}, {10, -20}}});
  sketch.add(Primitive{reversed(sketch.shape(3))});
  sketch.add(Primitive{Circle{{50, 30}, 5}});
  sketch.add(Primitive{Line{{0, 30}, {100, 30}}, true});
  const std::vector<Contour> contours = cutContours(sketch);
  ASSERT_EQ(contours.size(), 3);
  EXPECT_FALSE(contours[0].closed);
  EXPECT_EQ(kindOf(contours[1].shapes[0]), Kind::Circle);
  EXPECT_TRUE(contours[2].closed);
  EXPECT_EQ(contours[2].shapes.size(), 8);
}

}  // namespace
}  // namespace inkcad::testing
