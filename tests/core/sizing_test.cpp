#include <gtest/gtest.h>

#include "core/edit/define.h"
#include "core/edit/impose.h"
#include "core/edit/offers.h"
#include "core/formats/sketch_json.h"
#include "core/sketch/dimension.h"
#include "core/sketch/layout.h"
#include "core/sketch/typed_size.h"
#include "core/solver/drag.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

Constraint sizeOf(const Sketch& sketch, const std::vector<Ref>& refs) {
  const Constraint size = sizeFor(sketch, refs).value_or(Constraint{});
  const Constraint* own = findSameSize(sketch, size);
  return own != nullptr ? *own : size;
}

Edited typed(const Sketch& sketch, const std::vector<Ref>& refs, double value) {
  Constraint size = sizeOf(sketch, refs);
  size.value = value;
  return driveSize({.sketch = sketch, .trueSize = true}, size);
}

TEST(Units, SizesAreReadAsPeopleTypeThem) {
  const std::initializer_list<std::pair<const char*, double>> cases{
      {"12.5", 12.5}, {"12,5", 12.5}, {"1/2 in", 12.7},        {"40/3", 40.0 / 3}, {" 1 1/2\" ", 38.1},
      {".5", 0.5},    {"2 CM", 20},   {"(1in - 5.4) / 2", 10}, {"1in/2", 12.7},    {"3×4+1", 13}};
  for (const auto& [text, length] : cases)
    EXPECT_NEAR(parseLength(text, Unit::Millimetre), length, 1e-12) << text;
  EXPECT_NEAR(parseLength("1/2", Unit::Inch), 12.7, 1e-12);
  EXPECT_NEAR(parseLength("1 + 3mm", Unit::Inch), 28.4, 1e-12);
  EXPECT_EQ(parseAngle("90/4°"), 22.5);
  for (const char* text :
       {"", "abc", "0", "-3", "1/0", "1.2.3", "1,000.5", "12 5", "5 mm mm", "1e400", "(3", "nan"}) {
    EXPECT_THROW(parseLength(text, Unit::Millimetre), Error) << text;
  }
  EXPECT_THROW(parseLength(std::string(100'000, '('), Unit::Millimetre), Error);
  EXPECT_THROW(parseAngle("180"), Error);
}

TEST(Units, ASignSaysWhetherARoundsSizeIsItsRadiusOrItsDiameter) {
  for (const ConstraintType offered : {Radius, Diameter}) {
    const auto read = [&](const char* text) {
      const Constraint size = withTypedValue({offered, {{1}}}, text, Unit::Millimetre);
      return std::pair{size.type, size.value};
    };
    for (const char* text : {"d12", "D 12", "ø12", "Ø12", "⌀1.2cm"})
      EXPECT_EQ(read(text), std::pair(Diameter, 12.0));
    EXPECT_EQ(read(" r4"), std::pair(Radius, 4.0));
    EXPECT_EQ(read("7"), std::pair(offered, 7.0));
  }
  EXPECT_THROW(withTypedValue({Length, {{1}}}, "r4", Unit::Millimetre), Error);
}

TEST(Sizes, WhatIsPickedAndWhereItsLabelGoesSayWhatIsMeant) {
  Sketch sketch = polygonSketch({{0, 0}, {40, 0}, {40, 30}});
  const Ref hole{sketch.add(Primitive{Circle{{30, 8}, 3}})};
  const auto valueOf = [&](const std::vector<Ref>& refs, std::optional<Vec2> label = {}) {
    return sizeFor(sketch, refs, label).value_or(Constraint{}).value;
  };
  EXPECT_NEAR(valueOf({{3}}), 50, 1e-12);
  EXPECT_NEAR(valueOf({{3}}, Vec2{20, 40}), 40, 1e-12);
  EXPECT_NEAR(valueOf({{3}}, Vec2{-9, 15}), 30, 1e-12);
  EXPECT_NEAR(valueOf({hole}), 6, 1e-12);
  EXPECT_NEAR(valueOf({hole, {1}}), 8, 1e-12);
  EXPECT_NEAR(valueOf({{1}, {3}}), 36.8699, 1e-4);
  EXPECT_NEAR(valueOf({{1}, {3}}, Vec2{-5, 5}), 180 - 36.8699, 1e-4);
  EXPECT_FALSE(sizeFor(sketch, std::vector<Ref>{{1, Part::End}, {2, Part::Start}}));
}

TEST(Sizes, TheFirstLengthScalesEverythingAndTheSecondDoesNot) {
  Drawing drawing{rectangleSketch(100, 50)};
  drawing.ink.add({std::make_shared<const Stroke>(Stroke{{{100, 50}}}), {1}});
  drawing = applied(drawing, driveSize(drawing, {Length, {{1}}, 20}));
  EXPECT_EQ(drawing.sketch.bounds().size(), (Vec2{20, 10}));
  EXPECT_EQ(drawing.ink.find(1)->samples->front().at, (Vec2{20, 10}));
  drawing = applied(drawing, driveSize(drawing, {Length, {{2}}, 30}));
  EXPECT_LT(distance(drawing.sketch.bounds().size(), {20, 30}), 1e-9);
}

TEST(Sizes, ATenthOrTenfoldKeepsSidesAndWindingAlsoAfterReloading) {
  Sketch bracket = polygonSketch({{0, 0}, {100, 0}, {100, 20}, {30, 20}, {30, 80}, {0, 80}});
  bracket.add(Primitive{Circle{{85, 10}, 4}});
  for (const Sketch& start : {bracket, guessed(filletedPlate())}) {
    const std::vector<Ref> sides = start == bracket ? std::vector<Ref>{{1}} : std::vector<Ref>{{3}, {7}};
    const Sketch sized = parseSketch(toSketchJson(typed(start, sides, 100).sketch, Detail::Editing));
    for (const double width : {10.0, 1000.0}) {
      const Edited changed = typed(sized, sides, width);
      EXPECT_EQ(changed.remark, "");
      EXPECT_NEAR(changed.sketch.bounds().size().x, width, 1e-7);
      EXPECT_EQ(Layout(start).changeIn(changed.sketch), Layout::Change{}) << changed.sketch;
      for (const Primitive& primitive : start.primitives()) {
        EXPECT_GT(dot(tangentAt(primitive.shape, 0.5), tangentAt(changed.sketch.shape(primitive.id), 0.5)),
                  0.999);
      }
    }
  }
}

TEST(Sizes, FreeFilletsKeepTheirRadiusWhenAPlateGrows) {
  EXPECT_NEAR(circleOf(typed(filletedPlate(), {{3}, {7}}, 150).sketch.shape(2)).radius, 10, 1e-8);
}

TEST(Sizes, AnAngleGoesThroughNinetyDegreesAndNotToItsSupplement) {
  Sketch sketch = polygonSketch({{0, 0}, {40, 0}, {15, 30}});
  for (const double angle : {60.0, 95.0, 150.0, 85.0, 20.0}) {
    sketch = typed(sketch, {{1}, {3}}, angle).sketch;
    EXPECT_NEAR(degrees(angleBetween(tangentAt(sketch.shape(1), 0), -tangentAt(sketch.shape(3), 0))), angle,
                1e-7);
  }
}

TEST(Sizes, OneThatWouldCollapseTheShapeIsRefused) {
  const Sketch sketch = typed(filletedPlate(), {{2}}, 10).sketch;
  EXPECT_THROW(typed(sketch, {{3}, {7}}, 15), Conflict);
}

TEST(Sizes, ASurplusOneLeftAsMeasuredIsAReferenceThatFollows) {
  Sketch sketch = typed(rectangleSketch(100, 50), {{1}}, 100).sketch;
  sketch = keepSize(sketch, sizeOf(sketch, {{3}})).sketch;
  EXPECT_TRUE(sizeOf(sketch, {{3}}).driven);
  EXPECT_NEAR(sizeOf(typed(sketch, {{1}}, 70).sketch, {{3}}).value, 70, 1e-8);
}

TEST(Sizes, ATypedOneDisplacesTheLoosestGuessAndSaysSo) {
  Sketch square = rectangleSketch(50, 50);
  square.add(Constraint{.type = Equal, .refs = {{1}, {2}}, .inferred = true});
  const Edited edited = typed(typed(square, {{1}}, 60).sketch, {{4}}, 20);
  EXPECT_LT(distance(edited.sketch.bounds().size(), {60, 20}), 1e-8);
  EXPECT_EQ(edited.sketch.constraintCount(), square.constraintCount() + 1);
  EXPECT_EQ(countOf(edited.sketch, Equal), 0);
  EXPECT_NE(edited.remark.find("1 equal"), std::string::npos);
  ASSERT_EQ(edited.dropped.size(), 1);
  EXPECT_EQ(edited.dropped[0].refs, (std::vector<Ref>{{1}, {2}}));
}

TEST(Sizes, OneHoleMayDifferAndTheRestStayAlike) {
  Sketch sketch;
  for (Id id = 1; id <= 4; ++id) {
    sketch.add(Primitive{Circle{{20.0 * id, 0}, 3}});
    if (id > 1) sketch.add(Constraint{.type = Equal, .refs = {{id - 1}, {id}}, .inferred = true});
  }
  sketch = typed(typed(sketch, {{1}}, 5).sketch, {{2}}, 9).sketch;
  for (Id id = 1; id <= 4; ++id) EXPECT_NEAR(circleOf(sketch.shape(id)).radius, id == 2 ? 4.5 : 2.5, 1e-8);
}

TEST(Sizes, AJoinNeverGivesWayAndTheConflictNamesTheOtherSizes) {
  Sketch triangle = polygonSketch({{0, 0}, {40, 1}, {39, 30}});
  triangle = typed(typed(triangle, {{1}}, 40).sketch, {{2}}, 30).sketch;
  try {
    typed(triangle, {{3}}, 90);
    FAIL() << "no triangle has these sides";
  } catch (const Conflict& conflict) {
    EXPECT_EQ(conflict.culprits(), (std::vector{sizeOf(triangle, {{1}}).id, sizeOf(triangle, {{2}}).id}));
    EXPECT_NE(std::string(conflict.what()).find("2 length"), std::string::npos);
  }
}

TEST(Sizes, SeveralScaleADrawingByTheirMedianAndThenAllHold) {
  Sketch sketch = guessed(filletedPlate());
  const Id left = sketch.add(Primitive{Circle{{25, 30}, 5}});
  const Id right = sketch.add(Primitive{Circle{{75, 30}, 5}});
  sketch.add(Constraint{.type = Equal, .refs = {{left}, {right}}, .inferred = true});
  const std::vector<Constraint> sizes{
      {Radius, {{2}}, 30},          {Distance, {{right, Part::Center}, {7}}, 1300},
      {Distance, {{3}, {7}}, 1500}, {Distance, {{1}, {5}}, 500},
      {Diameter, {{left}}, 120},    {Diameter, {{right}}, 80}};
  const Sized sized = driveSizes({sketch}, sizes);
  EXPECT_TRUE(sized.refused.empty());
  EXPECT_NEAR(sized.edited.scale, 12, 1e-9);
  for (size_t i = 0; i < sizes.size(); ++i) {
    EXPECT_NEAR(measure(sized.edited.sketch, sizes[i]), sizes[i].value, 1e-7) << i;
    EXPECT_EQ(sized.edited.sketch.findConstraint(sized.ids[i])->refs, sizes[i].refs);
  }
  EXPECT_EQ(Layout(sketch).changeIn(sized.edited.sketch), Layout::Change{});
  ASSERT_EQ(sized.edited.dropped.size(), 1);
  EXPECT_EQ(sized.edited.dropped[0].type, Equal);
}

TEST(Sizes, OfSeveralThatConflictTheOneFurthestFromTheDrawingIsRefused) {
  const std::vector<Constraint> sizes{{Length, {{3}}, 520}, {Length, {{1}}, 44}, {Length, {{2}}, 28}};
  const Sized sized = driveSizes({polygonSketch({{0, 0}, {400, 10}, {390, 300}})}, sizes);
  ASSERT_EQ(sized.refused.size(), 1);
  EXPECT_EQ(sized.ids[0], 0);
  EXPECT_TRUE(std::ranges::is_permutation(sized.refused.at(0).culprits(), std::span(sized.ids).subspan(1)));
  EXPECT_TRUE(isSolved(sized.edited.sketch));
  EXPECT_NEAR(lengthOf(sized.edited.sketch.shape(1)), 44, 1e-8);
}

TEST(Sizes, ThoseOfAWholePartAreMetFromADrawingThatIsNotToScale) {
  check([] {
    Random random = anyRandom();
    const Sketch drawn = guessed(generatedSketch(random));
    RC_LOG() << drawn;
    // The part that is meant is the drawing with each length that is still free changed in turn.
    Sketch meant = drawn;
    std::vector<Constraint> sizes;
    for (const Primitive& line : drawn.primitives()) {
      if (!isLine(line.shape) || sizes.size() == 5) continue;
      Constraint size{Length, {{line.id}}, lengthOf(line.shape) * random.uniform(0.7, 1.3)};
      const Sized one = driveSizes({.sketch = meant, .trueSize = true}, {&size, 1});
      if (!one.refused.empty() || !one.edited.remark.empty()) continue;
      meant = one.edited.sketch;
      size.value *= 25;
      sizes.push_back(size);
    }
    const Sized sized = driveSizes({drawn}, sizes);
    RC_ASSERT(sized.refused.empty());
    RC_ASSERT(isSolved(sized.edited.sketch));
    for (const Constraint& size : sizes) RC_ASSERT(violation(sized.edited.sketch, size, size.value) < 1e-8);
  });
}

TEST(Constraints, OnlyTheValidOnesAreOffered) {
  Sketch sketch = rectangleSketch(100, 50);
  const Ref hole{sketch.add(Primitive{Circle{{30, 20}, 3}})};
  const auto offered = [&](const std::vector<Ref>& refs) {
    std::string names;
    for (int type = 0; type <= static_cast<int>(Distance); ++type) {
      if (!constraintsFor(sketch, refs, static_cast<ConstraintType>(type)).empty())
        names += std::string(nameOf(static_cast<ConstraintType>(type))) + " ";
    }
    return names;
  };
  EXPECT_EQ(offered({{1}}), "horizontal vertical fix ");
  EXPECT_EQ(offered({{1}, hole}), "tangent normal fix ");
  EXPECT_EQ(offered({{1}, {2}}), "coincident horizontal vertical parallel perpendicular equal fix ");
  EXPECT_EQ(offered({{kOrigin}, hole}), "coincident horizontal vertical concentric quadrant ");
  EXPECT_EQ(offered({{kOrigin}}), "");
  const Sketch centred =
      impose(sketch, constraintsFor(sketch, std::vector<Ref>{{kOrigin}, hole}, Concentric)).sketch;
  EXPECT_LT(norm(circleOf(centred.shape(hole.primitive)).center), 1e-8);
}

TEST(Constraints, ACentredHoleStaysInTheMiddle) {
  Sketch sketch = filletedPlate();
  const Id hole = sketch.add(Primitive{Circle{{44, 26}, 5}});
  const std::vector<Constraint> constraints = centring(sketch, std::array{hole});
  sketch = typed(impose(sketch, constraints).sketch, {{3}, {7}}, 170).sketch;
  EXPECT_LT(distance(circleOf(sketch.shape(hole)).center, sketch.bounds().center()), 1e-8);
}

TEST(Freedom, SaysWhichPrimitivesCannotMove) {
  Sketch sketch = rectangleSketch(100, 50);
  sketch.add(Constraint{Coincident, {{1, Part::Start}, {kOrigin}}});
  sketch.add(Constraint{Length, {{1}}, 100});
  EXPECT_EQ(analyse(sketch).defined, std::unordered_set<Id>{1});
  EXPECT_EQ(analyse(sketch).degrees, 1);
}

TEST(Define, GivesRoundSizesInEitherUnit) {
  Sketch plate = polygonSketch({{3.2, 4.1}, {102.9, 4.1}, {102.9, 54.4}, {3.2, 54.4}});
  plate.add(Primitive{Circle{{20.3, 20.2}, 5.1}});
  EXPECT_LT(distance(defineFully(plate, Unit::Millimetre).sketch.bounds().size(), {100, 50}), 1e-8);
  EXPECT_LT(distance(defineFully(plate, Unit::Inch).sketch.bounds().size() / 25.4, {3.9375, 2}), 1e-8);
}

TEST(Define, LeavesNoFreedomAndNothingRedundant) {
  check([] {
    Random random = anyRandom();
    const Sketch sketch = generatedSketch(random);
    RC_LOG() << sketch;
    const Sketch defined = defineFully(sketch, Unit::Millimetre).sketch;
    const Freedom freedom = analyse(defined);
    RC_ASSERT(isSolved(defined));
    RC_ASSERT(freedom.degrees == 0);
    RC_ASSERT(freedom.redundant.empty());
  });
}

TEST(Drag, FollowsAsFarAsTheConstraintsAllow) {
  const Sketch sized = typed(rectangleSketch(100, 50), {{1}}, 100).sketch;
  Sketch anchored = sized;
  anchored.add(Constraint{Coincident, {{1, Part::Start}, {kOrigin}}});
  EXPECT_LT(distance(Drag(sized, {{2, Part::End}}, {100, 50}).moveTo({180, 90}).position({2, Part::End}),
                     {180, 90}),
            0.1);
  Drag drag(anchored, {{2, Part::End}}, {100, 50});
  EXPECT_LT(distance(drag.moveTo({180, 90}).position({2, Part::End}), {100, 90}), 0.1);
  EXPECT_GT(drag.moveTo({100, -60}).position({2, Part::End}).y, 0) << "it must not turn inside out";
  EXPECT_TRUE(isSolved(drag.moveTo({70, 20})));
}

TEST(Drag, ARimChangesAFreeRadiusAndMovesASizedCircle) {
  Sketch sketch;
  sketch.add(Primitive{Circle{{0, 0}, 10}});
  const Circle grown = circleOf(Drag(sketch, {{1}}, {10, 0}).moveTo({15, 0}).shape(1));
  EXPECT_NEAR(grown.radius, 15, 0.1);
  sketch.add(Constraint{Radius, {{1}}, 10});
  EXPECT_NEAR(circleOf(Drag(sketch, {{1}}, {10, 0}).moveTo({15, 0}).shape(1)).center.x, 5, 0.1);
}

}  // namespace
}  // namespace inkcad::testing
