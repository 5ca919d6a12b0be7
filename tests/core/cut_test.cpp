#include <gtest/gtest.h>

#include "core/cut/cut_job.h"
#include "core/cut/faults.h"
#include "core/cut/regions.h"
#include "core/error.h"
#include "core/geometry/curves.h"
#include "ml/training/generator/figure.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

TEST(Kerf, MovesOutlinesOutHolesInAndIslandsOut) {
  Sketch sketch = filletedPlate();
  sketch.add(Primitive{Circle{{50, 30}, 20}});
  sketch.add(Primitive{Circle{{50, 30}, 5}});
  sketch.add(Primitive{Line{{5, 20}, {5, 40}}});
  const CutJob job(sketch, {.kerf = 0.2});
  ASSERT_EQ(job.contours.size(), 4);
  EXPECT_EQ(lengthOf(job.contours[0].shapes[0]), 20);
  EXPECT_NEAR(circleOf(job.contours[1].shapes[0]).radius, 5.1, 1e-12);
  EXPECT_NEAR(circleOf(job.contours[2].shapes[0]).radius, 19.9, 1e-12);
  EXPECT_EQ(job.contours[3].shapes.size(), 8);
  EXPECT_NEAR(std::abs(signedArea(job.contours[3].shapes)), 100.2 * 60.2 - (4 - kPi) * 10.1 * 10.1, 1e-9);
}

TEST(Kerf, TooWideForAHoleOrAGapIsRefused) {
  Sketch holed = rectangleSketch(50, 50);
  holed.add(Primitive{Circle{{20, 20}, 0.4}});
  EXPECT_THROW(CutJob(holed, {.kerf = 1}), Error);
  const Sketch slit =
      polygonSketch({{0, 0}, {50, 0}, {50, 50}, {25.4, 50}, {25.4, 10}, {25, 10}, {25, 50}, {0, 50}});
  EXPECT_THROW(CutJob(slit, {.kerf = 1}), Error);
  EXPECT_NO_THROW(CutJob(slit, {.kerf = 0.3}));
}

TEST(Kerf, TheBeamIsHalfOfItFromTheDrawnEdgeEverywhere) {
  check([] {
    Random random = anyRandom();
    const Sketch sketch = generatedSketch(random);
    RC_PRE(faultsOf(sketch).crossings.empty() && faultsOf(sketch).overlaps.empty());
    RC_LOG() << sketch;
    std::vector<Shape> drawn;
    const Regions regions(sketch);
    for (const std::vector<HalfEdge>& outline : regions.outlines())
      std::ranges::move(regions.shapesAlong(outline), std::back_inserter(drawn));
    std::vector<Contour> contours;
    try {
      contours = CutJob(sketch, {.kerf = 0.2}).contours;
    } catch (const Error& error) {
      RC_ASSERT(!faultsOf(regions).openEnds.empty() &&
                std::string_view(error.what()).find("is open") != std::string::npos);
    }
    for (const Contour& contour : contours) {
      const std::vector<Shape>& path = contour.shapes;
      for (size_t k = 0; contour.closed && k < path.size(); ++k) {
        RC_ASSERT(endOf(path[k]) == startOf(path[(k + 1) % path.size()]));
        const auto gap = [&](const Shape& edge) { return distanceTo(edge, pointAt(path[k], 0.3)); };
        RC_ASSERT(std::abs(gap(std::ranges::min(drawn, {}, gap)) - 0.1) <
                  (hasSpline(figureOf(sketch)) ? kSplineTolerance : 1e-5));
      }
    }
  });
}

TEST(Faults, ASoundPartHasNoneAndEachKindIsFound) {
  Sketch sketch = filletedPlate();
  sketch.add(Primitive{Line{{-20, 30}, {120, 30}}, true});
  const Faults none = faultsOf(sketch);
  EXPECT_TRUE(none.openEnds.empty() && none.overlaps.empty() && none.crossings.empty());
  sketch.add(Primitive{Circle{{100, 30}, 5}});
  sketch.add(Primitive{Line{{30, 0}, {50, 0}}});
  sketch.add(Primitive{Line{{70, 0}, {70, 20}}});
  const Faults faults = faultsOf(sketch);
  EXPECT_EQ(faults.crossings.size(), 2);
  EXPECT_EQ(faults.openEnds.size(), 1);
  ASSERT_EQ(faults.overlaps.size(), 1);
  EXPECT_NEAR(lengthOf(faults.overlaps[0]), 20, 1e-9);
}

TEST(Faults, APartWithAllItsSizesIsSizedWhereverItLies) {
  Sketch sketch = rectangleSketch(100, 50);
  sketch.add(Constraint{Length, {{1}}, 100});
  sketch.add(Constraint{Length, {{2}}, 50});
  EXPECT_TRUE(unsizedCurves(sketch).empty());
  const Id hole = sketch.add(Primitive{Circle{{20, 20}, 3}});
  sketch.add(Constraint{Radius, {{hole}}, 3});
  EXPECT_EQ(unsizedCurves(sketch), std::vector{hole});
}

}  // namespace
}  // namespace inkcad::testing
