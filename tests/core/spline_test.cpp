#include <nlohmann/json.hpp>

#include "core/cut/cut_job.h"
#include "core/cut/faults.h"
#include "core/edit/copies.h"
#include "core/edit/define.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/edit/offers.h"
#include "core/edit/trim.h"
#include "core/geometry/curves.h"
#include "core/geometry/spline_edits.h"
#include "core/ink/fit_spline.h"
#include "core/solver/drag.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "ml/training/generator/families.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

Spline anySpline() {
  Random random = anyRandom();
  return std::get<Spline>(scaled(families::freeCurve(random.chance(0.4), random), 100));
}

/// A rectangle whose top, primitive 4, is a wave from (100, 50) to (0, 50).
Sketch wavyPlate() {
  Sketch sketch = polygonSketch({{0, 50}, {0, 0}, {100, 0}, {100, 50}});
  sketch.removeConstraint(sketch.constraintsOn(4).back().id);
  sketch.setShape(4, Spline({{100, 50}, {80, 70}, {50, 55}, {25, 68}, {0, 50}}));
  return sketch;
}

double kinkAt(const Sketch& sketch, Id spline, double t, Id line) {
  return std::abs(cross(tangentAt(sketch.shape(spline), t), tangentAt(sketch.shape(line), 0)));
}

Sketch smoothPlate() {
  const Sketch plate = wavyPlate();
  return impose(plate, constraintsFor(plate, std::array{Ref{4}, Ref{3}}, Tangent)).sketch;
}

TEST(Spline, PassesThroughItsPointsWithNoJumpInBend) {
  check([] {
    const Spline spline = anySpline();
    const auto& cubics = spline.cubics();
    const auto bend = [&](size_t i, size_t from) {
      return (cubics[i][from] - cubics[i][from + 1] * 2 + cubics[i][from + 2]) /
             std::pow(spline.knots()[i + 1] - spline.knots()[i], 2);
    };
    for (size_t i = 0; i < cubics.size(); ++i) {
      RC_ASSERT(distance(spline.pointAt(spline.parameterOfPoint(i)), spline.points()[i]) < 1e-9);
      const Vec2 before =
          i > 0 || spline.closed() ? bend((i + cubics.size() - 1) % cubics.size(), 1) : Vec2{};
      RC_ASSERT(distance(before, bend(i, 0)) < 1e-6);
    }
    RC_ASSERT(distanceTo(spline, spline.pointAt(anyNumber(0, 1))) < 1e-9);
  });
}

TEST(Spline, ItsArcsJoinSmoothlyAndStayWithinTheTolerance) {
  check([] {
    const Spline spline = anySpline();
    const std::vector<Shape> arcs = arcsAlong(spline, 0.005);
    for (size_t i = 1; i < arcs.size(); ++i) {
      RC_ASSERT(endOf(arcs[i - 1]) == startOf(arcs[i]));
      RC_ASSERT(distance(tangentAt(arcs[i - 1], 1), tangentAt(arcs[i], 0)) < 1e-4);
      RC_ASSERT(distanceTo(spline, pointAt(arcs[i], 0.4)) < 0.005);
    }
  });
}

TEST(Spline, AFitNeedsFewPointsAndKnowsWhetherItIsClosed) {
  check([] {
    const Spline meant = anySpline();
    const Spline fit = fitSpline(meant.outline());
    RC_ASSERT(fit.closed() == meant.closed() && fit.points().size() <= size_t{22});
    for (const Vec2 p : meant.points()) RC_ASSERT(distanceTo(fit, p) < 2);
  });
  EXPECT_LE(fitSpline(Spline({{0, 0}, {30, 20}, {70, -20}, {100, 0}}).outline()).points().size(), 5);
}

TEST(Spline, IsMadeTangentAtTheEndThatTouchesAndStaysSoWhenThePlateGrows) {
  const Sketch smooth = smoothPlate();
  EXPECT_LT(kinkAt(smooth, 4, 0, 3), 1e-9);
  EXPECT_EQ(analyse(smooth).degrees, analyse(wavyPlate()).degrees - 1);
  const Sketch wider = driveSize({.sketch = smooth, .trueSize = true}, {Length, {{2}}, 220}).sketch;
  EXPECT_TRUE(isSolved(wider) && cutContours(wider).front().closed);
  EXPECT_LT(kinkAt(wider, 4, 0, 3), 1e-9);
  EXPECT_NEAR(boundsOf(wider.shape(4)).size().y, boundsOf(smooth.shape(4)).size().y, 12);
  EXPECT_EQ(parseSketch(toSketchJson(wider)).shape(4), wider.shape(4));
}

TEST(Spline, APointOfItFollowsTheHandWhileATangentEndHolds) {
  const Sketch smooth = smoothPlate();
  const Vec2 grabbed = std::get<Spline>(smooth.shape(4)).points()[3];
  const Sketch bent = Drag(smooth, {{4}}, grabbed, 2).moveTo(grabbed + Vec2{-5, 20});
  EXPECT_TRUE(isSolved(bent));
  EXPECT_LT(distanceTo(bent.shape(4), grabbed + Vec2{-5, 20}), 1e-9);
  EXPECT_EQ(bent.shape(1), smooth.shape(1));
  Sketch fixed = smooth;
  fixed.add(Constraint{Fix, {{4}}});
  EXPECT_LT(shapeGap(Drag(fixed, {{4}}, grabbed, 2).moveTo({0, 90}).shape(4), smooth.shape(4)), 1e-6);
}

TEST(Spline, AClosedOneIsAHoleThatCanBeMovedCutAndDefined) {
  Sketch sketch = rectangleSketch(100, 60);
  const Id hole = sketch.add(Primitive{Spline({{30, 20}, {60, 15}, {70, 40}, {50, 32}, {35, 42}}, true)});
  const Sketch moved = Drag(sketch, {{hole}}, {45, 15}, 1).moveTo({48, 17});
  EXPECT_LT(distance(startOf(moved.shape(hole)), {33, 22}), 1e-9);
  const CutJob job(sketch, {.kerf = 0.4});
  for (const Shape& arc : job.contours.front().shapes)
    EXPECT_NEAR(distanceTo(sketch.shape(hole), pointAt(arc, 0.5)), 0.2, 0.006);
  EXPECT_LT(signedArea(job.contours.front().shapes), signedArea(std::array{sketch.shape(hole)}));
  EXPECT_EQ(analyse(defineFully(sketch, Unit::Millimetre).sketch).degrees, 0);
  EXPECT_EQ(analyse(defineFully(smoothPlate(), Unit::Millimetre).sketch).degrees, 0);
}

TEST(Spline, IsTrimmedWhereALineCrossesAndTheTwoThenJoin) {
  Sketch sketch;
  const Id wave = sketch.add(Primitive{Spline({{0, 0}, {30, 20}, {70, -20}, {100, 0}})});
  const Id line = sketch.add(Primitive{Line{{60, -40}, {60, 40}}});
  EXPECT_EQ(faultsOf(sketch).crossings.size(), 1);
  const Sketch trimmed = trim(sketch, std::array{Snip{wave, {90, -10}}, Snip{line, {60, -35}}}).sketch;
  EXPECT_EQ(cutContours(trimmed).size(), 1);
  EXPECT_TRUE(std::ranges::any_of(trimmed.constraints(), isJoin));
  for (const double t : {0.2, 0.5, 0.8, 1.0})
    EXPECT_LT(distanceTo(sketch.shape(wave), pointAt(trimmed.shape(wave), t)), 0.5);
}

TEST(Spline, LeavesNoConstraintBehindWhenErasedAndCanBeMirrored) {
  EXPECT_EQ(countOf(erase(smoothPlate(), {{{4}}}).sketch, Tangent), 0);
  const Sketch both = mirror(smoothPlate(), std::array<Id, 3>{1, 3, 4}, 2).sketch;
  EXPECT_EQ(countOf(both, Kind::Spline), 2);
  EXPECT_TRUE(isSolved(both));
}

TEST(Spline, ALoopInItIsAFaultButItsOwnEndsMayMeet) {
  Sketch sketch;
  sketch.add(Primitive{Spline({{0, 0}, {40, 20}, {60, 0}, {40, -20}, {0, 0}})});
  EXPECT_TRUE(cutContours(sketch).front().closed && faultsOf(sketch).openEnds.empty() &&
              faultsOf(sketch).crossings.empty());
  sketch.setShape(1, Spline({{0, -9}, {40, 20}, {60, 0}, {40, -20}, {0, 10}}));
  EXPECT_EQ(faultsOf(sketch).crossings.size(), 1);
}

TEST(Spline, AFileMayNameItWholeInATangencyButNotGiveItTooFewPoints) {
  const Sketch sketch = parseSketch(R"({"primitives": [{"type": "line", "start": [0, 0], "end": [40, 0]},
      {"type": "spline", "points": [[90, 30], [60, 10], [40, 0]]}],
      "constraints": [{"type": "coincident", "refs": ["0.end", "1.end"]}, {"type": "tangent", "refs": ["0", "1"]}]})");
  EXPECT_LT(kinkAt(solve(sketch).sketch, 2, 1, 1), 1e-9);
  for (const std::string points : {"[]", "[[1, 1]]", "[[1, 1], [1, 1], [2, 2]]"})
    EXPECT_THROW(parseSketch(R"({"primitives": [{"type": "spline", "points": )" + points + "}]}"), Error)
        << points;
}

}  // namespace
}  // namespace inkcad::testing
