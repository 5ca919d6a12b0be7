#include <gtest/gtest.h>

#include "core/cut/cut_job.h"
#include "core/cut/faults.h"
#include "core/edit/copies.h"
#include "core/error.h"
#include "core/geometry/curves.h"
#include "tests/core/cutting.h"
#include "tests/support/printing.h"

namespace inkcad::testing {
namespace {

using Contours = std::vector<Contour>;

Contours cut(const Shapes& shapes, double kerf = 0.2) {
  return CutJob(sketchOf(shapes), {.kerf = kerf}).contours;
}

std::string refusalOf(const Shapes& shapes, double kerf = 0.2) {
  EXPECT_FALSE(cut(shapes, 0).empty());
  try {
    cut(shapes, kerf);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

double lengthAlong(const Contour& contour) {
  double length = 0;
  for (const Shape& shape : contour.shapes) length += lengthOf(shape);
  return length;
}

/// The width of each closed path and the length of each open one, negated, in cutting order.
void expectPaths(const Contours& contours, const std::vector<double>& expected, double tolerance = 1e-6) {
  ASSERT_EQ(contours.size(), expected.size());
  for (size_t i = 0; i < contours.size(); ++i) {
    EXPECT_NEAR(contours[i].closed ? boundsOf(contours[i].shapes).size().x : -lengthAlong(contours[i]),
                expected[i], tolerance)
        << "path " << i;
  }
}

double distanceFrom(const Contour& contour, Vec2 p) {
  return distanceTo(std::ranges::min(contour.shapes, {}, [&](const Shape& s) { return distanceTo(s, p); }),
                    p);
}

Shapes plate() { return box({0, 0}, {80, 40}); }

TEST(Regions, AGapUnderAHundredthClosesAndAWiderOneIsAnOpenOutline) {
  const auto gapped = [](double gap) {
    return polyline({{0, 0}, {80, 0}, {80, 40}, {0, 40}, {0, gap}}) + circle({30, 20}, 4);
  };
  expectPaths(cut(gapped(0.009)), {7.8, 80.2});
  expectPaths(cut(gapped(0.009), 0), {8, 80});
  EXPECT_TRUE(faultsOf(sketchOf(gapped(0.009))).openEnds.empty());
  EXPECT_EQ(faultsOf(sketchOf(gapped(0.011))).openEnds.size(), 2);
  EXPECT_TRUE(refusalOf(gapped(0.011)).ends_with("is open near x 0.0, y 0.0 mm")) << refusalOf(gapped(0.011));
}

TEST(Regions, AnOutlineInPiecesIsOpenButStrayLinesAndSlitsAreNot) {
  const Shapes hole = circle({30, 20}, 4);
  EXPECT_NE(refusalOf(polyline({{0, 1}, {0, 40}, {79, 40}}) + polyline({{1, 0}, {80, 0}, {80, 39}}) + hole),
            "none");
  EXPECT_NE(refusalOf(plate() + polyline({{20, 11}, {20, 30}, {40, 30}, {40, 10}, {20, 10}}) + hole), "none");
  expectPaths(cut(plate() + hole + polyline({{-5, -9}, {-5, 50}})), {-59, 7.8, 80.2});
  expectPaths(cut(plate() + hole + polyline({{20, 5}, {20, 35}}) + polyline({{40, 5}, {40, 35}})),
              {-30, -30, 7.8, 80.2});
}

TEST(Regions, AnEdgeBetweenPartsIsCutOnceAfterTheirHolesAndBeforeTheOutline) {
  const Shapes holes = circle({15, 20}, 4) + circle({60, 20}, 5);
  const Shapes sideBySide = box({0, 0}, {30, 40}) + box({30, 0}, {80, 40});
  const Shapes divided = polyline({{30, 0.004}, {30, 40.004}}) + plate();
  for (const Shapes& parts : {sideBySide, divided}) {
    expectPaths(cut(parts + holes), {7.8, 9.8, -40, 80.2});
    expectPaths(cut(parts + holes, 0), {8, 10, -40, 80});
    EXPECT_TRUE(faultsOf(sketchOf(parts)).openEnds.empty() && faultsOf(sketchOf(parts)).crossings.empty());
  }
  expectPaths(cut(box({0, 0}, {30, 40}) + box({30.005, 25}, {80, 60}) + circle({60, 40}, 5)),
              {9.8, -15, 80.2}, 0.01);
}

TEST(Regions, AHubAmongSpokesIsAHoleAndATileAmongTilesIsAPart) {
  Shapes wheel = circle({0, 0}, 30) + circle({0, 0}, 10);
  for (const double angle : {0.3, 2.0, 4.0})
    wheel.emplace_back(Line{heading(angle) * 10, heading(angle) * 30});
  expectPaths(cut(wheel), {19.8, -20, -20, -20, 60.2});
  expectPaths(cut(wheel + wheel), {19.8, -20, -20, -20, 60.2});

  Shapes tiles = circle({15, 15}, 2);
  Shapes grid;
  for (const double a : {0, 10, 20}) {
    for (const double b : {0, 10, 20}) tiles = tiles + box({a, b}, {a + 10, b + 10});
    for (const double b : {0, 10, 20, 30})
      grid = grid + polyline({{a, b}, {a + 10, b}}) + polyline({{b, a}, {b, a + 10}});
  }
  const Contours contours = cut(tiles);
  expectPaths({contours.front(), contours.back()}, {3.8, 30.2});
  double dividers = 0;
  for (size_t i = 1; i + 1 < contours.size(); ++i) dividers += lengthAlong(contours[i]);
  EXPECT_NEAR(dividers, 120, 1e-9);
  EXPECT_NE(refusalOf(grid).find("a hole or a part"), std::string::npos);
}

TEST(Regions, CutOutsThatTouchTheEdgeAreWaste) {
  expectPaths(cut(plate() + circle({30, 30}, 10)), {19.8, 80.2});
  expectPaths(cut(plate() + circle({30, 30.004}, 10)), {19.8, 80.2});
  expectPaths(cut(plate() + circle({30, 20}, 20), 0), {40, 80});
  expectPaths(cut(plate() + polygon({{30, 0}, {40, 10}, {30, 20}, {20, 10}})),
              {20 - 0.2 * std::numbers::sqrt2, 80.2});
  const Shapes notched = plate() + box({20, 0}, {30, 15});
  const Contours contours = cut(notched);
  expectPaths(contours, {80.2});
  for (const Vec2 p : {Vec2{20.1, 5}, {25, 14.9}, {29.9, 5}})
    EXPECT_NEAR(distanceFrom(contours.back(), p), 0, 1e-9);
  expectPaths(cut(notched, 0), {-10, 80});
}

TEST(Regions, CuspsAreFollowedAsFarAsTheBeamFits) {
  const Shapes horn{Line{{0, 0}, {20, 0}}, Line{{20, 0}, {20, 20}},
                    arcThrough({20, 20}, Vec2{0, 20} + heading(-0.5) * 20, {0, 0})};
  expectPaths(cut(horn), {20.2});
  // The beam touches the line and the arc where the circles of radius 20.1 and its centre line meet.
  expectPaths(cut(box({-9, -9}, {30, 30}) + horn), {19.9 - std::sqrt(20.1 * 20.1 - 19.9 * 19.9), 39.2});
  for (const double lean : {-0.002, 0.0, 0.002})
    EXPECT_EQ(refusalOf(circle({0, 0}, 5) + polygon({{5, 0}, {20, 0}, {20, 5}, {5 + lean, 5}})), "none")
        << lean;
  expectPaths(cut(circle({0, 0}, 10) + circle({15, 0}, 5)), {30.2});
  expectPaths(cut(plate() + circle({20, 20}, 10) + circle({35, 20}, 5)), {9.8, 19.8, 80.2});
}

TEST(Regions, ATipWhoseSidesCrossByLessThanTheGapIsCutRound) {
  const Shapes horn =
      polyline({{0, 0}, {20, 0}, {20, 20}}) + Shapes{arcThrough({20, 20}, {14.27, 5.73}, {0, 0})};
  ASSERT_TRUE(boundsOf(horn).min.y < -0.002 && boundsOf(horn).min.y > -0.01);
  EXPECT_NEAR(boundsOf(cut(horn).at(0).shapes).min.y, boundsOf(horn).min.y - 0.1, 1e-6);
  EXPECT_EQ(refusalOf(box({-9, -9}, {30, 30}) + horn), "none");
}

TEST(Regions, CrossingsAtTheEdgeOfTheMaterialRefuseAKerfWithTheirPlace) {
  const Shapes holes = plate() + circle({30, 20}, 5) + circle({38, 20}, 5);
  EXPECT_NE(refusalOf(holes).find("curves cross near x 34.0"), std::string::npos) << refusalOf(holes);
  expectPaths(cut(holes, 0), {10, 10, 80});
  EXPECT_TRUE(
      refusalOf(polygon({{0, 0}, {60, 30}, {60, 0}, {0, 30}})).ends_with("cross near x 30.0, y 15.0 mm"));
  EXPECT_NE(refusalOf(plate() + polygon({{30, 0}, {35, -5}, {40, 0}, {35, 5}})), "none");
  EXPECT_NE(refusalOf({Spline({{0, 0}, {40, 20}, {40, -20}, {-40, 20}, {-40, -20}}, true)}), "none");
  expectPaths(cut(plate() + polyline({{0, 20}, {80, 20}}) + polyline({{40, 0}, {40, 40}})), {-80, -40, 80.2});
}

TEST(Regions, EdgesCloserThanTheKerfAcrossWasteAreRefused) {
  const auto pair = [](double gap) { return box({0, 0}, {20, 20}) + box({20 + gap, 5}, {40, 15}); };
  EXPECT_NE(refusalOf(pair(0.19)).find("closer than the kerf near x 20."), std::string::npos);
  EXPECT_EQ(refusalOf(pair(0.2)), "none");
  EXPECT_NE(refusalOf(circle({0, 0}, 10) + circle(heading(0.7) * 20.1, 10)), "none");
  EXPECT_NE(refusalOf(plate() + circle({30, 20}, 10) + circle({30, 20}, 9.9)), "none");
  EXPECT_EQ(refusalOf(plate() + circle({30, 20}, 10) + circle({50.05, 20}, 10)), "none");
  const Shapes keyhole = polygon({{10, 10},
                                  {20, 10},
                                  {20, 15},
                                  {22, 15},
                                  {22, 10},
                                  {30, 10},
                                  {30, 20},
                                  {22, 20},
                                  {22, 15.1},
                                  {20, 15.1},
                                  {20, 20},
                                  {10, 20}});
  EXPECT_NE(refusalOf(plate() + keyhole).find("too wide"), std::string::npos);
}

TEST(Regions, PathsInTheWasteStopShortOfTheMaterial) {
  expectPaths(cut(plate() + polyline({{30, 0}, {30, -10}})), {-9.9, 80.2});
  expectPaths(cut(plate() + circle({30, 20}, 5) + polyline({{25, 20}, {35, 20}})), {-9.8, 9.8, 80.2});
  EXPECT_NE(refusalOf(plate() + polyline({{30, -0.05}, {30, -10}})), "none");
}

TEST(Regions, OnlyWhatRepeatsAnotherCurveIsDropped) {
  const Spline wave({{0, 0}, {20, 12}, {60, -12}, {80, 0}});
  const Shapes both{Line{{0, 0}, {80, 0}}, wave};
  for (const Contours& contours : {cut(both + Shapes{reversed(wave)}, 0), cutContours(sketchOf(both))}) {
    ASSERT_EQ(contours.size(), 1);
    EXPECT_EQ(contours[0].shapes.size(), 2);
    EXPECT_EQ(std::ranges::count_if(contours[0].shapes, isSpline), 1);
  }
  expectPaths(cut(plate() + polyline({{10, 0}, {50, 0}}) + circle({30, 20}, 5) +
                      Shapes{arcAround({{30, 20}, 5}, -1, 2)},
                  0),
              {10, 80});
  EXPECT_EQ(faultsOf(sketchOf({wave, wave})).openEnds.size(), 2);

  const Sketch mirrored = mirror(sketchOf(both), std::array<Id, 1>{2}, 1).sketch;
  ASSERT_EQ(mirrored.primitiveCount(), 3);
  EXPECT_LT(distanceTo(mirrored.shape(3), {20, -12}), 1e-6);
  const Sketch even = sketchOf({both[0], Spline({{10, 9}, {10, -9}, {50, -5}, {50, 5}}, true)});
  EXPECT_EQ(mirror(even, std::array<Id, 1>{2}, 1).sketch.primitiveCount(), 2);
}

TEST(Regions, ASplineThatADividerEndsOnStaysWhole) {
  const Spline blob({{0, 0}, {40, -10}, {70, 20}, {30, 40}}, true);
  const Shapes halves{blob, Line{blob.pointAt(0.1), blob.pointAt(0.6)}};
  const Contours contours = cut(halves, 0);
  ASSERT_EQ(contours.size(), 2);
  EXPECT_TRUE(contours[1].shapes == Shapes{blob});
  expectPaths(cut(halves), {-lengthOf(halves[1]), blob.bounds().size().x + 0.2}, 0.01);
}

TEST(Regions, AnOutlineOfPiecesShorterThanTheGapKeepsItsShape) {
  std::vector<Vec2> corners;
  for (int i = 0; i < 2000; ++i) corners.push_back(heading(i * kTau / 2000) * 2);
  expectPaths(cut(polygon(corners)), {4.2}, 1e-3);
}

}  // namespace
}  // namespace inkcad::testing
