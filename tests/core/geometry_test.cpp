#include "core/ink/fit.h"
#include "core/ink/joins.h"
#include "core/sketch/sketch.h"
#include "tests/support/property.h"

namespace inkcad::testing {
namespace {

Arc anyArc() {
  return arcAround({anyPoint(), anyNumber(1, 100)}, anyNumber(0, kTau),
                   anyNumber(0.05, 6.2) * (*rc::gen::arbitrary<bool>() ? 1 : -1));
}

Shape anyCurve() {
  const double pick = anyNumber(0, 3);
  if (pick < 1) return anyArc();
  if (pick < 2) return Circle{anyPoint(), anyNumber(1, 100)};
  const Vec2 start = anyPoint();
  return Line{start, start + heading(anyNumber(0, kTau)) * anyNumber(1, 100)};
}

std::vector<Vec2> pointsAlong(const Shape& shape, int steps) {
  std::vector<Vec2> points;
  for (int i = 0; i <= steps; ++i) points.push_back(pointAt(shape, static_cast<double>(i) / steps));
  return points;
}

TEST(Geometry, APositiveHeightIsCounterClockwise) {
  const Arc arc{{0, 0}, {2, 0}, 1};
  EXPECT_NEAR(distance(arc.middle(), {1, -1}), 0, 1e-12);
  EXPECT_NEAR(arc.sweep(), kPi, 1e-12);
}

TEST(Geometry, AnyThreePointsOfAnArcGiveItBack) {
  check([] {
    const Arc arc = anyArc();
    RC_ASSERT(shapeGap(arcThrough(arc.start, pointAt(arc, anyNumber(0.05, 0.95)), arc.end), arc) < 1e-7);
    RC_ASSERT(distance(pointAt(arc, 1), arc.end) < 1e-8);
    RC_ASSERT(distance(pointAt(reversed(arc), 0.25), pointAt(arc, 0.75)) < 1e-8);
  });
}

TEST(Geometry, BoundsAndDistancesAgreeWithDenseSamples) {
  check([] {
    const Shape shape = anyCurve();
    const std::vector<Vec2> points = pointsAlong(shape, 2000);
    RC_ASSERT(distance(boundsOf(shape).min, boundsOf(points).min) < 1e-3);
    RC_ASSERT(distance(boundsOf(shape).max, boundsOf(points).max) < 1e-3);
    const Vec2 probe = anyPoint();
    const double sampled =
        distance(probe, std::ranges::min(points, {}, [&](Vec2 p) { return distance(p, probe); }));
    RC_ASSERT(distanceTo(shape, probe) <= sampled + 1e-8);
    RC_ASSERT(distanceTo(shape, probe) >= sampled - lengthOf(shape) / 2000);
    RC_ASSERT(std::abs(distance(pointAt(shape, nearestParameter(shape, probe)), probe) -
                       distanceTo(shape, probe)) < 1e-7);
  });
}

TEST(Fit, RecoversAnExactShapeFromPointsInAnyOrder) {
  check([] {
    const Shape shape = anyCurve();
    std::vector<Vec2> points = pointsAlong(shape, 200);
    anyRandom().shuffle(points);
    RC_ASSERT(shapeGap(fitShape(kindOf(shape), points), shape) < 1e-5);
  });
}

TEST(Fit, FallsBackToWhatThePointsCanShow) {
  EXPECT_EQ(kindOf(fitShape(Kind::Arc, pointsAlong(Line{{0, 0}, {9, 3}}, 10))), Kind::Line);
  EXPECT_EQ(kindOf(fitShape(Kind::Circle, std::vector<Vec2>(5, {1, 2}))), Kind::Point);
}

TEST(Fit, ARoundedCornerBecomesTheCrossingOfItsSides) {
  OwnedInk ink{resampled({{{0, 100}}, {{0, 4}}, {{4, 0}}, {{100, 0}}}, 1), {}};
  for (const InkSample& sample : ink.samples) ink.owners.push_back(sample.at.y > sample.at.x ? 0 : 1);
  const std::vector<Piece> pieces = fitPieces(std::array{Kind::Line, Kind::Line}, {&ink, 1});
  const auto lowEnd = [](const Piece& piece) {
    return std::ranges::min({startOf(piece.shape), endOf(piece.shape)}, {}, norm<double>);
  };
  EXPECT_TRUE(lowEnd(pieces[0]) == lowEnd(pieces[1]));
  EXPECT_LT(norm(lowEnd(pieces[0])), 0.5);
}

TEST(Stroke, ResamplingKeepsTheEndsAndTheSpacing) {
  check([] {
    Stroke stroke;
    for (int i = 0; i < 6; ++i) stroke.insert(stroke.end(), 2, {anyPoint(), 10.0 * i});
    const double spacing = anyNumber(0.5, 50);
    const Stroke even = resampled(stroke, spacing);
    RC_ASSERT(even.front() == stroke.front() && even.back() == stroke.back());
    for (size_t i = 1; i < even.size(); ++i) {
      RC_ASSERT(distance(even[i - 1].at, even[i].at) <= spacing + 1e-9);
    }
  });
}

TEST(Sketch, ACopyIsNotTouchedByEditsAndIdsAreNotReused) {
  Sketch sketch;
  for (int i = 0; i < 100; ++i) sketch.add(Primitive{Point{{1.0 * i, 0}}});
  sketch.add(Constraint{ConstraintType::Horizontal, {{99}, {100}}});
  const Sketch copy = sketch;
  sketch.setShape(5, Point{{0, 7}});
  sketch.removePrimitives(std::array<Id, 1>{100});
  EXPECT_EQ(sketch.constraintCount(), 0);
  EXPECT_EQ(sketch.add(Primitive{Point{}}), 101);
  EXPECT_EQ(copy.position({5}).y, 0);
  EXPECT_EQ(copy.constraintCount(), 1);
  EXPECT_EQ(copy.findPrimitive(50), sketch.findPrimitive(50)) << "unchanged parts are shared";
}

}  // namespace
}  // namespace inkcad::testing
