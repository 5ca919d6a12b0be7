#include <gtest/gtest.h>

#include "core/geometry/curves.h"
#include "core/sketch/contours.h"
#include "ml/recognise/recogniser.h"
#include "tests/support/accuracy.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

Sketch read(const std::vector<Stroke>& strokes, double pixel = 1) {
  return recognise(shippedNetworks(), strokes, pixel).sketch;
}

bool isOneLoop(const Sketch& sketch) {
  const std::vector<Contour> contours = cutContours(sketch);
  return contours.size() == 1 && contours.front().closed;
}

Stroke panelWithFingers(int count, double pitch, double depth) {
  Outline outline{{{20, 20}}};
  for (int i = 0; i < count; ++i) {
    const double x = 20 + pitch * (i + 0.5);
    outline.insert(outline.end(),
                   {{{x, 20}}, {{x, 20 + depth}}, {{x + pitch / 2, 20 + depth}}, {{x + pitch / 2, 20}}});
  }
  const double right = 20 + pitch * (count + 0.5);
  outline.insert(outline.end(), {{{right, 20}}, {{right, 320}}, {{20, 320}}});
  return strokeThrough(outline, Closure::Closed);
}

TEST(Detail, FortyFingersInOneStrokeAreAllThere) {
  const Sketch sketch = read({panelWithFingers(40, 70, 30)});
  EXPECT_EQ(countOf(sketch, Kind::Line), 164);
  EXPECT_EQ(sketch.primitiveCount(), 164);
  EXPECT_TRUE(isOneLoop(sketch)) << cutContours(sketch).size();
}

TEST(Detail, ShallowFingersAreKeptAtAnyScale) {
  for (const double pixel : {1.0, 0.1111, 7.3}) {
    const Sketch sketch = read({panelWithFingers(6, 140, 14)}, pixel);
    EXPECT_EQ(sketch.primitiveCount(), 28) << pixel;
    EXPECT_TRUE(isOneLoop(sketch)) << pixel;
  }
}

TEST(Detail, ASpannerKeepsTheBlendsAtItsNeck) {
  // A head of radius 100 at the origin, blends of radius 70, and a handle 60 wide.
  const double turn = std::acos(100.0 / 170);
  const Vec2 centre{170 * std::sin(turn), 100};
  const Vec2 touch = unit(centre) * 100;
  const Sketch sketch = read({strokeThrough({{.at = {650, -30}, .sweep = kPi},
                                             {{650, 30}},
                                             {.at = {centre.x, 30}, .sweep = -turn},
                                             {.at = touch, .sweep = kPi + 2 * turn},
                                             {.at = {touch.x, -touch.y}, .sweep = -turn},
                                             {{centre.x, -30}}},
                                            Closure::Closed)});
  EXPECT_EQ(countOf(sketch, Kind::Arc), 4) << sketch;
  EXPECT_EQ(countOf(sketch, Kind::Line), 2);
  EXPECT_EQ(countOf(sketch, ConstraintType::Tangent), 6);
}

TEST(Detail, AStrokeThatRunsOnFromACornerIsALineOfItsOwn) {
  const Sketch sketch =
      read({strokeThrough({{{100, 400}}, {{100, 100}}, {{600, 100}}, {{600, 400}}}, Closure::Closed),
            strokeThrough({{{100, 408}}, {{101, 480}}})});
  EXPECT_EQ(sketch.primitiveCount(), 5) << sketch;
  EXPECT_NEAR(sketch.bounds().max.y, 480, 6);
}

TEST(Dashes, DashDotIsOneConstructionLine) {
  for (const double dot : {0.0, 8.0, 16.0}) {
    std::vector<Stroke> strokes;
    for (int i = 0; i < 6; ++i) {
      const double x = 100 + i * (78 + dot);
      if (i > 0)
        strokes.push_back(dot == 0 ? dabAt({x - 14, 200})
                                   : strokeThrough({{{x - 14 - dot, 200}}, {{x - 14, 200}}}));
      strokes.push_back(strokeThrough({{{x, 200}}, {{x + 50, 200}}}));
    }
    const Sketch sketch = read(strokes);
    ASSERT_EQ(sketch.primitiveCount(), 1) << dot << sketch;
    EXPECT_TRUE(sketch.primitives().front().construction);
  }
}

TEST(OnTheInk, TheStemOfATStaysOffTheCorner) {
  const Sketch sketch =
      read({strokeThrough({{{100, 400}}, {{500, 400}}}), strokeThrough({{{165, 396}}, {{166, 100}}})});
  ASSERT_EQ(sketch.primitiveCount(), 2);
  EXPECT_LT(shapeGap(sketch.shape(1), Line{{100, 400}, {500, 400}}), 10) << sketch;
  EXPECT_LT(shapeGap(sketch.shape(2), Line{{165, 400}, {165, 100}}), 10) << sketch;
}

TEST(OnTheInk, TheWaistOfAThinStarIsNotPinched) {
  Outline star = regularPolygon({}, 200, 10, kPi / 2);
  for (size_t i = 1; i < star.size(); i += 2) star[i].at = star[i].at * 0.22;
  std::vector<Stroke> points;
  for (size_t i = 1; i < star.size(); i += 2)
    points.push_back(strokeThrough({star[i], star[(i + 1) % 10], star[(i + 2) % 10]}));
  const Sketch sketch = read(points);
  ASSERT_EQ(sketch.primitiveCount(), 10);
  EXPECT_TRUE(isOneLoop(sketch)) << sketch;
}

TEST(ShippedWeights, ReadGeneratedOutlinesInOneStroke) {
  EXPECT_GE(scoreOutlines(shippedNetworks(), Outlines::Combs, 50).first, 52);
  EXPECT_GE(scoreOutlines(shippedNetworks(), Outlines::Gears, 50).first, 78);
  EXPECT_GE(scoreOutlines(shippedNetworks(), Outlines::Spanners, 50).first, 70);
}

}  // namespace
}  // namespace inkcad::testing
