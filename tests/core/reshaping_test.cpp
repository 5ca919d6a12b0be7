#include <gtest/gtest.h>

#include "core/cut/faults.h"
#include "core/edit/copies.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/edit/reread.h"
#include "core/edit/trim.h"
#include "core/solver/drag.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

void expectSound(const Sketch& sketch, int degrees) {
  EXPECT_TRUE(isSolved(sketch)) << sketch;
  EXPECT_EQ(analyse(sketch).degrees, degrees) << sketch;
  EXPECT_TRUE(analyse(sketch).redundant.empty()) << sketch;
}

bool isOneLoop(const Sketch& sketch) {
  const std::vector<Contour> contours = cutContours(sketch);
  return contours.size() == 1 && contours[0].closed;
}

std::vector<Id> allOf(const Sketch& sketch) {
  std::vector<Id> ids;
  for (const Primitive& primitive : sketch.primitives()) ids.push_back(primitive.id);
  return ids;
}

TEST(Trim, ANotchLeavesBothHalvesOfTheEdgeInLineAndItsLength) {
  Sketch sketch = rectangleSketch(100, 50);
  sketch.add(Constraint{Length, {{1}}, 100});
  const Id circle = sketch.add(Primitive{Circle{{40, 2}, 10}});
  sketch = trim(sketch, std::array<Snip, 3>{{{1, {40, 0}}, {1, {41, 0}}, {circle, {40, -8}}}}).sketch;
  EXPECT_TRUE(isOneLoop(sketch));
  expectSound(sketch, 6);
  EXPECT_NEAR(Drag(sketch, {{2}}, {100, 20}).moveTo({130, 20}).bounds().size().x, 100, 1e-8);
}

TEST(Trim, OvershootsBecomeAJoinedCornerAndALoneCurveGoes) {
  Sketch sketch;
  for (const Line& line : {Line{{-5, 0}, {40, 0}}, {{0, -5}, {0, 40}}, {{60, 0}, {70, 9}}})
    sketch.add(Primitive{line});
  sketch = trim(sketch, std::array<Snip, 3>{{{1, {-3, 0}}, {2, {0, -3}}, {3, {65, 4}}}}).sketch;
  ASSERT_EQ(sketch.constraintCount(), 1);
  EXPECT_TRUE(isJoin(*sketch.constraints().begin()));
  expectSound(sketch, 6);
}

TEST(Fillet, KeepsSizesToTheCornerAndComesOffAgain) {
  Sketch sketch = rectangleSketch(50, 50);
  sketch.add(Constraint{Coincident, {{1, Part::Start}, {kOrigin}}});
  sketch.add(Constraint{Equal, {{1}, {2}}});
  const Id width = sketch.add(Constraint{Length, {{1}}, 50});
  const Edited rounded = fillet(sketch, cornersAmong(sketch, Selection::of(allOf(sketch)).refs), 5);
  EXPECT_EQ(rounded.remark, "");
  EXPECT_EQ(rounded.made.size(), 4);
  EXPECT_TRUE(isOneLoop(rounded.sketch));
  expectSound(rounded.sketch, 1);

  Constraint wider = *rounded.sketch.findConstraint(width);
  wider.value = 80;
  const Sketch grown = impose(rounded.sketch, std::array{wider}).sketch;
  EXPECT_LT(distance(grown.bounds().max, {80, 80}), 1e-8);
  const Sketch sharp = sharpen(grown, rounded.made).sketch;
  EXPECT_EQ(countOf(sharp, Kind::Arc), 0);
  EXPECT_TRUE(isOneLoop(sharp));
  EXPECT_EQ(analyse(sharp).degrees, 0);
  EXPECT_THROW(fillet(sketch, cornersAmong(sketch, std::vector<Ref>{{1}, {2}}), 51), Error);
}

TEST(Fillet, GoesBetweenALineAndAnArc) {
  const Sketch half = parseSketch(R"({"primitives": [{"type": "line", "start": [-20, 0], "end": [20, 0]},
    {"type": "arc", "start": [20, 0], "mid": [0, 20], "end": [-20, 0]}], "constraints": [
    {"type": "coincident", "refs": ["0.end", "1.start"]}, {"type": "coincident", "refs": ["1.end", "0.start"]}]})");
  const Sketch rounded = fillet(half, cornersAmong(half, std::vector<Ref>{{1}, {2}}), 3).sketch;
  EXPECT_TRUE(isOneLoop(rounded));
  EXPECT_EQ(countOf(rounded, Tangent), 4);
  expectSound(rounded, 6);
}

TEST(Mirror, ClosesAHalfOutlineAndAddsNoFreedom) {
  Sketch half = polygonSketch({{0, 0}, {30, 0}, {30, 20}, {0, 40}});
  half = toggleConstruction(half, std::array<Id, 1>{4}).sketch;
  half = fillet(half, cornersAmong(half, std::vector<Ref>{{1}, {2}}), 5).sketch;
  half.add(Primitive{Circle{{15, 10}, 3}});
  ASSERT_EQ(mirrorLineAmong(half, allOf(half)), 4);
  const Sketch whole = mirror(half, allOf(half), 4).sketch;
  EXPECT_EQ(cutContours(whole).size(), 3);
  EXPECT_TRUE(faultsOf(whole).openEnds.empty());
  expectSound(whole, analyse(half).degrees);
  const Sketch dragged = Drag(whole, {{2}}, {30, 10}).moveTo({45, 10});
  EXPECT_NEAR(dragged.bounds().center().x, startOf(dragged.shape(4)).x, 1e-8);
}

TEST(Paste, BringsTheConstraintsAmongTheCopiesAndNoTieToAPlace) {
  Sketch sketch = filletedPlate();
  sketch.add(Constraint{Radius, {{2}}, 10});
  sketch.add(Constraint{Fix, {{1, Part::Start}}});
  const Edited pasted = paste(sketch, extract(sketch, allOf(sketch)), {200, 0});
  EXPECT_EQ(pasted.made.size(), 8);
  EXPECT_NEAR(pasted.sketch.bounds().max.x, 300, 1e-9);
  expectSound(pasted.sketch, 2 + 4);
}

TEST(Erase, WhatWasTiedOnlyThroughTheErasedStaysTied) {
  Sketch sketch;
  for (Id id = 1; id <= 3; ++id) sketch.add(Primitive{Circle{{20.0 * id, 0}, 3}});
  for (const Id other : {2, 3}) {
    sketch.add(Constraint{Equal, {{1}, {other}}});
    sketch.add(Constraint{Horizontal, {{1, Part::Center}, {other, Part::Center}}});
  }
  sketch.add(Constraint{Diameter, {{1}}, 6});
  expectSound(erase(sketch, {{{1}}}).sketch, 3);
}

TEST(Erase, ACornerIsOpenedAndKeepsItsSides) {
  const Sketch opened = erase(rectangleSketch(10, 10), {{{2, Part::Start}}}).sketch;
  EXPECT_EQ(opened.primitiveCount(), 4);
  expectSound(opened, 6);
}

TEST(Reshape, ASideBowsOutAndComesBackLevel) {
  const Sketch bowed = reshape({rectangleSketch(100, 50)}, 3, Kind::Arc).sketch;
  EXPECT_GT(bowed.bounds().max.y, 55);
  EXPECT_TRUE(isOneLoop(bowed));
  expectSound(reshape({bowed}, 3, Kind::Line).sketch, 4);
}

}  // namespace
}  // namespace inkcad::testing
