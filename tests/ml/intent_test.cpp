#include <gtest/gtest.h>

#include "core/geometry/spline_edits.h"
#include "core/sketch/contours.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "ml/recognise/previewer.h"
#include "ml/recognise/recogniser.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

Sketch read(const std::vector<Stroke>& strokes) { return recognise(shippedNetworks(), strokes).sketch; }

std::vector<Circle> holesIn(const Sketch& sketch) {
  std::vector<Circle> holes;
  for (const Primitive& primitive : sketch.primitives()) {
    if (const auto* circle = std::get_if<Circle>(&primitive.shape)) holes.push_back(*circle);
  }
  return holes;
}

/// The largest difference between any two sides, and between any two corners' distances from the middle.
double unevennessOf(const Sketch& polygon) {
  Vec2 middle;
  for (const Primitive& side : polygon.primitives())
    middle += pointAt(side.shape, 0.5) / static_cast<double>(polygon.primitiveCount());
  Bounds spread;
  for (const Primitive& side : polygon.primitives())
    spread.add(Vec2{lengthOf(side.shape), distance(startOf(side.shape), middle)});
  return spread.longSide();
}

TEST(Intent, RoughlyRegularPolygonsBecomeRegular) {
  for (const int sides : {3, 5, 6, 8}) {
    Outline outline = regularPolygon({400, 300}, 170, sides, kPi / sides - kPi / 2);
    for (size_t i = 0; i < outline.size(); ++i) outline[i].at += heading(2.4 * static_cast<double>(i)) * 4;
    const Sketch sketch = read({strokeThrough(outline, Closure::Closed)});
    ASSERT_EQ(sketch.primitiveCount(), sides) << sketch;
    EXPECT_LT(unevennessOf(sketch), 1e-6) << sides;
    EXPECT_TRUE(analyse(sketch).redundant.empty());
  }
}

TEST(Intent, AHouseAndAChamferedSquareAreNotRegular) {
  Outline chamfered = rectangle({400, 300}, 360, 360);
  for (Corner& corner : chamfered) corner.chamfer = 60;
  for (const Outline& outline :
       {chamfered, Outline{{{100, 100}}, {{400, 100}}, {{400, 340}}, {{250, 480}}, {{100, 340}}}})
    EXPECT_EQ(countOf(read({strokeThrough(outline, Closure::Closed)}), Angle), 0);
}

TEST(Intent, ARowOfHolesIsEqualAndInLineButALargerOneStaysLarger) {
  const std::vector<Circle> holes = holesIn(
      read({strokeThrough(rectangle({400, 300}, 600, 340), Closure::Closed), strokeAround({190, 392}, 27),
            strokeAround({400, 397}, 29), strokeAround({610, 389}, 26), strokeAround({300, 240}, 60)}));
  ASSERT_EQ(holes.size(), 4);
  for (const size_t i : {1, 2}) {
    EXPECT_NEAR(holes[i].radius, holes[0].radius, 1e-6);
    EXPECT_NEAR(holes[i].center.y, holes[0].center.y, 1e-6);
  }
  EXPECT_NEAR(holes[3].radius, 60, 5);
}

TEST(Intent, WhatIsDrawnAlikeOnBothSidesOfACentreLineIsSymmetric) {
  std::vector<Stroke> strokes = dashesAlong(Line{{400, 60}, {400, 540}}, 11);
  strokes.push_back(strokeThrough({{{150, 120}}, {{654, 123}}, {{548, 470}}, {{255, 466}}}, Closure::Closed));
  strokes.push_back(strokeAround({290, 220}, 32));
  strokes.push_back(strokeAround({514, 224}, 33));
  const Sketch sketch = read(strokes);
  const Shape axis = sketch.primitives().front().shape;
  for (const Primitive& primitive : sketch.primitives()) {
    const Shape image = mapped(primitive.shape, [&](Vec2 p) { return projectOnCarrier(axis, p) * 2 - p; });
    EXPECT_TRUE(std::ranges::any_of(
        sketch.primitives(), [&](const Primitive& twin) { return shapeGap(twin.shape, image) < 1e-6; }))
        << primitive.id << sketch;
  }
}

TEST(FreeCurves, AWaveABeanAndABlobAreEachOneSplineOnTheirInk) {
  for (const Spline& meant :
       {Spline({{100, 300}, {200, 390}, {330, 260}, {470, 380}, {600, 290}}),
        Spline({{200, 200}, {380, 260}, {560, 180}, {600, 380}, {400, 470}, {190, 400}}, true),
        Spline({{200, 200}, {380, 260}, {560, 180}, {600, 400}, {430, 400}, {300, 520}, {200, 380}}, true)}) {
    const Stroke stroke = strokeAlong({{meant}});
    const Sketch sketch = read({stroke});
    ASSERT_EQ(sketch.primitiveCount(), 1) << sketch;
    const auto* found = std::get_if<Spline>(&sketch.shape(1));
    ASSERT_NE(found, nullptr) << sketch;
    EXPECT_EQ(found->closed(), meant.closed());
    EXPECT_LE(found->points().size(), 2 * meant.points().size());
    for (const InkSample& sample : stroke)
      EXPECT_LT(distanceTo(*found, sample.at), 0.02 * meant.bounds().longSide());
  }
}

TEST(FreeCurves, RoundedPolygonsAndCurvedWindowsAreNone) {
  Outline triangle = regularPolygon({400, 300}, 300, 3, kPi / 2);
  for (Corner& corner : triangle) corner.fillet = 60;
  Figure window;
  addOutline(window, {{.at = heading(0.7) * 500, .sweep = 1.5},
                      {heading(2.2) * 500},
                      {.at = heading(2.2) * 260, .sweep = -1.5},
                      {heading(0.7) * 260}});
  EXPECT_EQ(countOf(read({strokeThrough(triangle, Closure::Closed)}), Kind::Spline), 0);
  EXPECT_EQ(countOf(read({strokeAlong(window)}), Kind::Spline), 0);
}

TEST(FreeCurves, AWavyEdgeClosesAPlateInOneStroke) {
  Figure plate{{Spline({{600, 400}, {500, 480}, {380, 370}, {240, 470}, {100, 400}})}};
  addOutline(plate, {{{100, 400}}, {{100, 100}}, {{600, 100}}, {{600, 400}}}, Closure::Open);
  const Sketch sketch = read({strokeAlong(plate)});
  EXPECT_EQ(std::pair(countOf(sketch, Kind::Spline), countOf(sketch, Kind::Line)),
            std::pair(size_t{1}, size_t{3}))
      << sketch;
  EXPECT_TRUE(isSolved(sketch) && cutContours(sketch).front().closed);
}

TEST(FreeCurves, OneThatRunsOnFromALineIsTiedAndTangentToIt) {
  const Spline wave({{300, 300}, {390, 310}, {480, 380}, {600, 260}, {720, 350}});
  const Sketch sketch =
      read({strokeThrough({{{40, 300}}, {{298, 300}}}), strokeAlong({{aimed(wave, {Vec2{1, 0}})}})});
  EXPECT_EQ(countOf(sketch, Kind::Spline), 1) << sketch;
  EXPECT_EQ(countOf(sketch, Tangent), 1) << sketch;
  EXPECT_EQ(cutContours(sketch).size(), 1);
}

TEST(Preview, ALongStrokeKeepsWhatIsBehindThePen) {
  Outline stairs;
  for (int i = 0; i <= 24; ++i) stairs.push_back({Vec2{std::ceil(i / 2.0), std::floor(i / 2.0)} * 60});
  const Stroke whole = strokeThrough(stairs);
  Previewer previewer;
  for (std::ptrdiff_t count = 5; count < std::ssize(whole); count += 11)
    previewer.read(shippedNetworks(), {{whole.begin(), whole.begin() + count}});
  EXPECT_EQ(previewer.read(shippedNetworks(), {whole}).size(), 24);
}

}  // namespace
}  // namespace inkcad::testing
