#include "core/formats/onshape_reader.h"

#include <nlohmann/json.hpp>

#include "core/edit/define.h"
#include "core/error.h"
#include "core/formats/onshape.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using nlohmann::json;

json exported(const Sketch& sketch) { return json::parse(toOnshapeJson(sketch)); }

TEST(OnshapeReader, ExportThenImportGivesTheSameSketch) {
  check([] {
    Random random = anyRandom();
    Sketch sketch = generatedSketch(random);
    if (random.chance(0.4)) sketch = defineFully(sketch, Unit::Millimetre).sketch;
    const auto [back, leftOut, name] = sketchesFromOnshape(exported(sketch)).front();
    RC_ASSERT(leftOut == std::vector<std::string>{});
    RC_ASSERT(back.primitiveCount() == sketch.primitiveCount() &&
              back.constraintCount() == sketch.constraintCount());
    for (const Primitive& primitive : sketch.primitives()) {
      RC_ASSERT(shapeGap(primitive.shape, back.shape(primitive.id)) < 1e-6);
      RC_ASSERT(primitive.construction == back.findPrimitive(primitive.id)->construction);
    }
    RC_ASSERT(std::ranges::equal(
        sketch.constraints(), back.constraints(), [](const Constraint& a, const Constraint& b) {
          return a.type == b.type && a.direction == b.direction && std::abs(a.value - b.value) < 1e-9;
        }));
    RC_ASSERT(isSolved(back) && analyse(back).degrees == analyse(sketch).degrees);
  });
}

TEST(OnshapeReader, ListsWhatItLeavesOutAndKeepsTheRest) {
  Sketch plate = rectangleSketch(40, 20);
  plate.add(Constraint{ConstraintType::Length, {{1}}, 40});
  json body = exported(plate);
  json& feature = body["feature"];
  feature["entities"].push_back(json::parse(
      R"({"btType": "BTMSketchCurve-4", "entityId": "oval", "geometry": {"btType": "BTCurveGeometryEllipse-1189"}})"));
  for (json& parameter : feature["constraints"].back()["parameters"]) {
    if (parameter["parameterId"] == "length") parameter["expression"] = "#width / 2";
  }
  feature["constraints"].push_back(json::parse(
      R"({"constraintType": "FIX", "parameters": [{"parameterId": "localFirst", "value": "oval"}]})"));
  feature["constraints"].push_back(json::parse(R"({"constraintType": "LINEAR_PATTERN"})"));
  const auto [sketch, leftOut, name] = sketchesFromOnshape(body).front();
  EXPECT_EQ(sketch.constraintCount(), plate.constraintCount());
  EXPECT_NEAR(sketch.findConstraint(9)->value, 40, 1e-9);
  EXPECT_EQ(leftOut, (std::vector<std::string>{"BTCurveGeometryEllipse entities (1)",
                                               "constraints on what is outside the sketch or left out (1)",
                                               "formulas, whose sizes are kept as measured (1)",
                                               "linear_pattern constraints (1)"}));
}

TEST(OnshapeReader, ReadsTheOldFormWithAClockwiseArcAndInches) {
  const json old =
      json::parse(R"([{"entities": [{"type": 155, "typeName": "BTMSketchCurveSegment", "message": {
      "entityId": "a.1", "startPointId": "p", "startParam": 0, "endParam": 1.5707963267948966, "geometry": {
        "typeName": "BTCurveGeometryCircle", "message": {"radius": 0.0254, "yDir": 1, "clockwise": true}}}}],
    "constraints": [
      {"message": {"constraintType": "RADIUS", "parameters": [{"message": {"parameterId": "local0", "value": "a.1"}},
                                                               {"message": {"parameterId": "length", "expression": "1.0*inch"}}]}},
      {"message": {"constraintType": "FIX", "parameters": [{"message": {"parameterId": "localFirst", "value": "p"}}]}}]}])");
  ASSERT_TRUE(isOnshapeJson(old));
  const Sketch sketch = sketchesFromOnshape(old).front().sketch;
  EXPECT_LT(distance(startOf(sketch.shape(1)), {25.4, 0}), 1e-9);
  EXPECT_EQ(sketch.findConstraint(1)->value, 25.4);
  EXPECT_LT(distance(sketch.position(sketch.findConstraint(2)->refs[0]), {0, 25.4}), 1e-9);
  EXPECT_THROW(sketchesFromOnshape(json::parse(R"({"features": [{"featureType": "extrude"}]})")), Error);
}

}  // namespace
}  // namespace inkcad::testing
