#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/edit/corners.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/edit/reread.h"
#include "core/edit/trim.h"
#include "core/formats/document_json.h"
#include "core/formats/sketch_json.h"
#include "core/geometry/curves.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;
using enum Part;

Edited typed(const Sketch& sketch, const Constraint& size) {
  return driveSize({.sketch = sketch, .trueSize = true}, size);
}

/// As a file with one more constraint would be solved.
Solution solvedWith(Sketch sketch, const Constraint& size) {
  sketch.add(size);
  return solve(parseSketch(toSketchJson(sketch)));
}

double lengthIn(const Sketch& sketch, Id id) { return lengthOf(sketch.shape(id)); }
double radiusIn(const Sketch& sketch, Id id) { return circleOf(sketch.shape(id)).radius; }

Edited rounded(const Sketch& sketch, Id line, double radius) {
  return fillet(sketch, cornersAmong(sketch, std::vector<Ref>{{line, End}}), radius);
}

/// Each test runs on a size that is typed, and on one in a file.
class Resizing : public ::testing::TestWithParam<bool> {
 protected:
  static Sketch resized(const Sketch& sketch, const Constraint& size) {
    if (GetParam()) return typed(sketch, size).sketch;
    const Solution solution = solvedWith(sketch, size);
    EXPECT_TRUE(solution.solved());
    return solution.sketch;
  }
};

TEST_P(Resizing, AChannelKeepsItsHeightAndItsWallsWhileTheyFit) {
  const Sketch channel =
      polygonSketch({{0, 0}, {120, 0}, {120, 40}, {108, 40}, {108, 8}, {12, 8}, {12, 40}, {0, 40}});
  for (const double factor : {0.1, 0.5, 2.0, 10.0}) {
    const Sketch changed = resized(channel, {Length, {{1}}, 120 * factor});
    if (120 * factor > 24) {
      EXPECT_NEAR(lengthIn(changed, 5), 120 * factor - 24, 1e-7) << factor;
    } else {
      EXPECT_NEAR(lengthIn(changed, 5) / factor, 96, 4) << factor;
    }
    EXPECT_NEAR(lengthIn(changed, 2), 40, 1e-8) << factor;
    EXPECT_NEAR(lengthIn(changed, 4), 32, 1e-8) << factor;
  }
}

/// Its arms are equally thick, and 7 and 8 are holes near their ends.
Sketch bracketWithHoles() {
  Sketch bracket = polygonSketch({{0, 0}, {120, 0}, {120, 30}, {30, 30}, {30, 100}, {0, 100}});
  bracket.add(Primitive{Circle{{15, 87}, 4}});
  bracket.add(Primitive{Circle{{101, 15}, 6}});
  bracket.add(Constraint{.type = Equal, .refs = {{2}, {5}}, .inferred = true});
  bracket.add(Constraint{Length, {{6}}, 100});
  return bracket;
}

TEST_P(Resizing, ALongerArmLeavesTheRestAsItIs) {
  const Sketch bracket = bracketWithHoles();
  for (const double length : {112.0, 130.0, 360.0}) {
    const Sketch changed = resized(bracket, {Length, {{1}}, length});
    EXPECT_NEAR(lengthIn(changed, 2), 30, 1e-7) << length;
    for (const Id id : {4, 5, 6, 7, 8})
      EXPECT_LT(shapeGap(changed.shape(id), bracket.shape(id)), 1e-6) << length << ' ' << id;
  }
}

TEST_P(Resizing, ANotchInTheMiddleStaysThereAndKeepsItsWidth) {
  const Sketch plate =
      polygonSketch({{0, 0}, {100, 0}, {100, 30}, {55, 30}, {55, 22}, {45, 22}, {45, 30}, {0, 30}});
  const Sketch changed = resized(plate, {Length, {{1}}, 200});
  EXPECT_NEAR(lengthIn(changed, 5), 10, 1e-7);
  EXPECT_NEAR(lengthIn(changed, 3), 95, 0.5);
}

TEST_P(Resizing, AHoleTooLargeForItsPartGrowsWhereItIs) {
  Sketch bracket = bracketWithHoles();
  bracket.add(Constraint{Length, {{1}}, 120});
  bracket.add(Constraint{Length, {{5}}, 30});
  bracket.add(Constraint{Radius, {{7}}, 4});
  const Constraint size{Diameter, {{8}}, 50};
  const Sketch changed = resized(bracket, size);
  for (Id id = 1; id <= 7; ++id) EXPECT_LT(shapeGap(changed.shape(id), bracket.shape(id)), 1e-6) << id;
  EXPECT_LT(shapeGap(changed.shape(8), Circle{{101, 15}, 25}), 1e-6);
  EXPECT_NE(typed(bracket, size).remark.find("cross others"), std::string::npos);
}

TEST_P(Resizing, AnLStaysAnLThoughSomeSidesAreLevelOnlyByChance) {
  Sketch bracket = polygonSketch({{0, 0}, {90, 0}, {90, 90}, {75, 90}, {75, 15}, {0, 15}});
  for (const Id free : {1, 6}) bracket.removeConstraint(2 * free);
  bracket.add(Constraint{Equal, {{4}, {5}}});
  const Sketch changed = resized(bracket, {Length, {{2}}, 40});
  EXPECT_TRUE(crossings(changed.shape(1), changed.shape(5), 1e-6).empty()) << changed;
  for (Id id = 1; id <= 6; ++id) {
    EXPECT_LT(distance(tangentAt(changed.shape(id), 0), tangentAt(bracket.shape(id), 0)), 1e-8) << id;
    EXPECT_GT(lengthIn(changed, id), 0.3 * lengthIn(bracket, id)) << id;
  }
}

TEST_P(Resizing, ANotchThatWouldBeCrushedGrowsWithItsArch) {
  const Sketch arch = parseSketch(R"({"primitives": [
    {"type": "arc", "start": [18, 0], "mid": [0, 18], "end": [-18, 0]},
    {"type": "line", "start": [-18, 0], "end": [-3, 0]},
    {"type": "arc", "start": [3, 0], "mid": [0, 3], "end": [-3, 0]},
    {"type": "line", "start": [3, 0], "end": [18, 0]}], "constraints": [
    {"type": "coincident", "refs": ["0.end", "1.start"]}, {"type": "coincident", "refs": ["1.end", "2.end"]},
    {"type": "coincident", "refs": ["2.start", "3.start"]}, {"type": "coincident", "refs": ["3.end", "0.start"]},
    {"type": "concentric", "refs": ["0", "2"]}, {"type": "coincident", "refs": ["1", "3"]},
    {"type": "coincident", "refs": ["0.center", "1"]}, {"type": "horizontal", "refs": ["1"]}]})");
  const Sketch changed = resized(arch, {Length, {{4}}, 30});
  EXPECT_NEAR(radiusIn(changed, 3), 6, 0.1);
  EXPECT_NEAR(radiusIn(changed, 1), 36, 0.1);
}

TEST_P(Resizing, HolesStayUntilTheyMustMoveAndThenKeepTheirSize) {
  Sketch plate = rectangleSketch(100, 50);
  const Id hole = plate.add(Primitive{Circle{{85, 20}, 4}});
  const Id other = plate.add(Primitive{Circle{{300, 20}, 9}});
  EXPECT_TRUE(resized(plate, {Length, {{1}}, 130}).shape(hole) == plate.shape(hole));
  const Sketch narrow = resized(plate, {Length, {{1}}, 50});
  EXPECT_LT(distance(narrow.position({hole, Center}) - narrow.position({1, Start}), {42.5, 20}), 0.1);
  EXPECT_NEAR(radiusIn(narrow, hole), 4, 1e-9);
  EXPECT_NEAR(lengthIn(narrow, 2), 50, 1e-8);
  EXPECT_TRUE(narrow.shape(other) == plate.shape(other)) << "another part has no reason to change";
}

TEST_P(Resizing, APlateStaysPutWhenItsHoleIsPlaced) {
  Sketch plate = filletedPlate();
  const Id hole = plate.add(Primitive{Circle{{70, 20}, 4}});
  const Sketch changed = resized(plate, {Distance, {{hole, Center}, {3}}, 12});
  for (Id id = 1; id < hole; ++id) EXPECT_LT(shapeGap(changed.shape(id), plate.shape(id)), 1e-6) << id;
}

TEST_P(Resizing, AFilletsRadiusChangesItsCornerAlone) {
  for (const Sketch& sharp :
       {rectangleSketch(70, 45), polygonSketch({{0, 0}, {80, 5}, {70, 50}, {30, 70}, {-5, 40}})}) {
    const Edited round = rounded(sharp, 2, 4);
    for (const double radius : {0.5, 18.0}) {
      const Sketch changed = resized(round.sketch, {Radius, {{round.made[0]}}, radius});
      const Sketch expected = rounded(sharp, 2, radius).sketch;
      auto same = changed.primitives().begin();
      for (const Primitive& primitive : expected.primitives())
        EXPECT_LT(shapeGap(primitive.shape, (*same++).shape), 1e-7) << changed;
    }
  }
}

TEST_P(Resizing, AnAngleMeansTheCornerBetweenLinesThatShareAnEnd) {
  const Sketch triangle = polygonSketch({{0, 0}, {40, 0}, {12, 26}});
  for (const double angle : {20.0, 105.0, 140.0}) {
    const Sketch changed = resized(triangle, {Angle, {{1}, {3}}, angle});
    EXPECT_NEAR(degrees(angleBetween(tangentAt(changed.shape(1), 0), -tangentAt(changed.shape(3), 0))), angle,
                1e-7);
  }
}

INSTANTIATE_TEST_SUITE_P(TypedOrInAFile, Resizing, ::testing::Bool());

TEST(OnePath, AFileAndTheWindowGiveTheSameShape) {
  check([] {
    Random random = anyRandom();
    const Sketch sketch = generatedSketch(random);
    const auto line = static_cast<Id>(1 + random.index(sketch.primitiveCount()));
    RC_PRE(isLine(sketch.shape(line)));
    RC_LOG() << sketch;
    const Constraint size{Length, {{line}}, lengthIn(sketch, line) * random.oneOf({0.1, 0.5, 2.0, 10.0})};
    Sketch file = sketch;
    file.add(size);
    const Solution solution = solve(file);
    RC_ASSERT(solution.solved());
    RC_ASSERT(solution.sketch == typed(sketch, size).sketch);
  });
}

TEST(OnePath, SizesThatAddUpMayAllChangeInAFile) {
  Sketch step = polygonSketch({{0, 0}, {50, 0}, {50, 10}, {20, 10}, {20, 30}, {0, 30}});
  step.add(Constraint{Length, {{3}}, 10});
  step.add(Constraint{Length, {{5}}, 90});
  const Solution solution = solvedWith(step, {Length, {{1}}, 100});
  ASSERT_TRUE(solution.solved());
  EXPECT_LT(distance(solution.sketch.bounds().size(), {100, 30}), 1e-8);
}

TEST(Fillets, ARadiusNeverScalesTheDrawingAndTheFirstLengthStillDoes) {
  const Edited round = rounded(rectangleSketch(70, 45), 2, 4);
  const Id arc = round.made[0];
  Drawing drawing{round.sketch};
  drawing = applied(drawing, driveSize(drawing, {Radius, {{arc}}, 12}));
  EXPECT_LT(distance(drawing.sketch.bounds().size(), {70, 45}), 1e-8);
  EXPECT_THROW(driveSize(drawing, {Length, {{1}}, 7}), Conflict) << "that leaves the radius no room";
  const Edited scaled = driveSize(drawing, {Length, {{1}}, 140});
  EXPECT_LT(distance(scaled.sketch.bounds().size(), {140, 90}), 1e-8);
  EXPECT_NEAR(radiusIn(scaled.sketch, arc), 12, 1e-8);
}

TEST(Fillets, ARadiusWithNoRoomIsRefusedAndAGuessDoesNotPassItOn) {
  Edited round = rounded(rectangleSketch(70, 45), 2, 4);
  const Id arc = round.made[0];
  EXPECT_THROW(typed(round.sketch, {Radius, {{arc}}, 50}), Conflict);
  const Id hole = round.sketch.add(Primitive{Circle{{20, 20}, 4}});
  round.sketch.add(Constraint{.type = Equal, .refs = {{hole}, {arc}}, .inferred = true});
  const Edited edited = typed(round.sketch, {Radius, {{arc}}, 9});
  EXPECT_NEAR(radiusIn(edited.sketch, hole), 4, 1e-9);
  EXPECT_NE(edited.remark.find("1 equal"), std::string::npos);
}

TEST(Notices, ScalingIsAnnounced) {
  const Sketch plate = rectangleSketch(70, 45);
  EXPECT_NE(driveSize({plate}, {Length, {{1}}, 175}).remark.find("scaled by 2.5"), std::string::npos);
  EXPECT_EQ(typed(plate, {Length, {{1}}, 175}).remark, "");
}

TEST(Notices, AHoleThatIsLeftOutsideIsAnnounced) {
  Sketch plate = rectangleSketch(100, 50);
  const Id hole = plate.add(Primitive{Circle{{85, 20}, 4}});
  plate.add(Constraint{Distance, {{hole, Center}, {4}}, 85});
  EXPECT_NE(typed(plate, {Length, {{1}}, 60}).remark.find("left their outline"), std::string::npos);
}

TEST(Notices, ASizeThatOverrulesGuessesSaysWhatItWas) {
  Sketch bracket = bracketWithHoles();
  bracket.add(Constraint{Length, {{1}}, 120});
  bracket.add(Constraint{Length, {{5}}, 30});
  const std::string remark = typed(bracket, {Length, {{3}}, 80}).remark;
  EXPECT_NE(remark.find("It was 90 mm."), std::string::npos) << remark;
  EXPECT_EQ(typed(bracket, {Length, {{3}}, 90}).remark.find("It was"), std::string::npos);
}

TEST(Notices, DroppedTangentsAndJoinsAreNamed) {
  const Drawing plate{guessed(filletedPlate())};
  EXPECT_NE(reshape(plate, 2, Kind::Line).remark.find("2 tangent"), std::string::npos);
  Sketch cut = rectangleSketch(40, 20);
  cut.add(Primitive{Line{{30, -5}, {30, 5}}});
  EXPECT_NE(trim(cut, std::array{Snip{1, {35, 0}}}).remark.find("1 join"), std::string::npos);
}

TEST(Conflicts, AFileNamesASmallestSetWithItsSizesFirst) {
  Sketch sketch = rectangleSketch(30, 70);
  const Id hole = sketch.add(Primitive{Circle{{15, 20}, 4}});
  sketch.add(Constraint{Distance, {{hole, Center}, {4}}, 15});
  const Id left = sketch.add(Constraint{Length, {{4}}, 70});
  const Id right = sketch.add(Constraint{Length, {{2}}, 55});
  const std::vector<Id> named = solve(sketch).conflicting;
  ASSERT_EQ(named.size(), 2 + 3 + 4) << "two lengths, three sides that are level, and the joins";
  EXPECT_EQ(std::vector(named.begin(), named.begin() + 2), (std::vector{left, right}));

  Sketch alone = sketch;
  for (const Constraint& c : sketch.constraints()) {
    if (std::ranges::count(named, c.id) == 0) alone.removeConstraint(c.id);
  }
  EXPECT_FALSE(solve(alone).solved());
  for (const Id id : named) {
    Sketch fewer = alone;
    fewer.removeConstraint(id);
    EXPECT_TRUE(solve(fewer).solved()) << id;
  }

  const Id equal = sketch.add(Constraint{Equal, {{2}, {4}}});
  EXPECT_EQ(solve(sketch).conflicting, (std::vector{left, right, equal}));
}

TEST(Conflicts, ATypedSizeMarksOnlyWhatStandsInItsWay) {
  Sketch sketch = rectangleSketch(30, 70);
  const Sketch guesses = sketch;
  for (Constraint c : guesses.constraints()) {
    c.inferred = false;
    sketch.replace(c);
  }
  const Id equal = sketch.add(Constraint{Equal, {{2}, {4}}});
  const Id left = sketch.add(Constraint{Length, {{4}}, 70});
  try {
    typed(sketch, {Length, {{2}}, 55});
    FAIL() << "equal sides cannot differ";
  } catch (const Conflict& conflict) {
    EXPECT_EQ(conflict.culprits(), (std::vector{left, equal}));
  }
}

std::string wedge(const std::string& angle) {
  return R"({"primitives": [{"type": "line", "start": [0, 0], "end": [30, 0]},
    {"type": "line", "start": [20, 20], "end": [0, 0]}], "constraints": [{"type": "fix", "refs": ["0"]},
    {"type": "coincident", "refs": ["0.start", "1.end"]}, {"type": "angle", "refs": ["0", "1"], )" +
         angle + "}]}";
}

double openingOf(const Sketch& wedge) { return degrees(angleOf(startOf(solve(wedge).sketch.shape(2)))); }

TEST(Angles, AFileThatMeetsTheSupplementMeansItAndSaysSoWhenSaved) {
  const Sketch sketch = parseSketch(wedge(R"("value": 135)"));
  EXPECT_NEAR(openingOf(sketch), 45, 1e-9);
  nlohmann::json saved = nlohmann::json::parse(toSketchJson(sketch));
  saved["constraints"][2]["value"] = 60;
  EXPECT_NEAR(openingOf(sketchFromJson(saved)), 120, 1e-7);
}

TEST(Angles, AStoredCornerIsFollowed) {
  EXPECT_NEAR(openingOf(parseSketch(wedge(R"("value": 135, "corner": ["end", "start"])"))), 135, 1e-7);
  EXPECT_NEAR(openingOf(parseSketch(wedge(R"("value": 50, "corner": ["start", "start"])"))), 130, 1e-7);
  EXPECT_THROW(parseSketch(wedge(R"("value": 50, "corner": ["end"])")), Error);
}

TEST(Angles, AHalfTurnOrMoreIsRefusedButAnOldDocumentWithOneOpens) {
  for (const char* value : {"180", "225", "405"})
    EXPECT_THROW(parseSketch(wedge(std::string(R"("value": )") + value)), Error) << value;
  const auto document =
      nlohmann::json::parse(R"({"format": "inkcad", "version": 1, "unit": "mm", "ink": [], "sketch": )" +
                            wedge(R"("value": 225)") + "}");
  const Sketch sketch = documentFromJson(document).drawing.sketch;
  EXPECT_TRUE(isSolved(sketch));
  EXPECT_EQ(countOf(parseSketch(toSketchJson(sketch)), Angle), 1);
}

TEST(Angles, AGuessedOneTakesATypedValue) {
  Sketch sketch = guessed(parseSketch(wedge(R"("value": 45)")));
  Constraint angle = *sketch.findConstraint(3);
  angle.value = 110;
  EXPECT_NEAR(openingOf(typed(sketch, angle).sketch), 110, 1e-7);
}

TEST(Rows, StayEvenWhenAnyHoleIsErased) {
  Sketch row;
  for (Id id = 1; id <= 7; ++id) row.add(Primitive{Circle{{12.0 * id, 5}, 2}});
  row.add(Constraint{Horizontal, {{1, Center}, {2, Center}}});
  for (const auto [middle, a, b] : {std::array<Id, 3>{2, 1, 3}, {3, 2, 4}, {3, 1, 5}, {4, 2, 6}, {4, 1, 7}})
    row.add(Constraint{Midpoint, {{middle, Center}, {a, Center}, {b, Center}}});
  row = guessed(row);
  const Id pitch = row.add(Constraint{Distance, {{5, Center}, {6, Center}}, 12});
  for (const Id gone : {1, 2, 3, 4, 7}) {
    const Sketch left = erase(row, {{{gone}}}).sketch;
    EXPECT_TRUE(analyse(left).redundant.empty());
    Constraint wider = *left.findConstraint(pitch);
    wider.value = 14;
    const Sketch changed = typed(left, wider).sketch;
    for (const Primitive& hole : changed.primitives()) {
      const Vec2 fromFifth = circleOf(hole.shape).center - changed.position({5, Center});
      EXPECT_LT(distance(fromFifth, {14 * (hole.id - 5.0), 0}), 1e-7) << gone << ' ' << hole.id;
    }
  }
}

TEST(Typing, HyphenatedInchesAreAMixedNumber) {
  EXPECT_NEAR(parseLength("1-1/2", Unit::Inch), 38.1, 1e-12);
  EXPECT_NEAR(parseLength("2-3/4\"", Unit::Millimetre), 69.85, 1e-12);
  EXPECT_NEAR(parseLength("1 - 1/2", Unit::Inch), 12.7, 1e-12);
  EXPECT_NEAR(parseLength("10-1/2", Unit::Millimetre), 9.5, 1e-12);
}

TEST(Typing, ACommaThatCouldGroupDigitsIsQuestioned) {
  for (const char* text : {"1,200", "12,500 mm", "2 * 1,000"})
    EXPECT_THROW(parseLength(text, Unit::Millimetre), Error) << text;
  for (const auto& [text, length] :
       {std::pair{"0,125", 0.125}, {"1,25", 1.25}, {"1.200", 1.2}, {"1200,125", 1200.125}})
    EXPECT_NEAR(parseLength(text, Unit::Millimetre), length, 1e-12) << text;
}

}  // namespace
}  // namespace inkcad::testing
