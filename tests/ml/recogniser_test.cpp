#include "ml/recognise/recogniser.h"

#include <gtest/gtest.h>

#include "core/sketch/contours.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "ml/recognise/constrainer.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/generator/families.h"
#include "tests/support/accuracy.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;
using Counts = std::array<size_t, kKindCount>;

Sketch read(const std::vector<Stroke>& strokes) { return recognise(shippedNetworks(), strokes).sketch; }

/// Lines, circles, arcs, points, splines.
Counts countsOf(const Sketch& sketch) {
  return {countOf(sketch, Kind::Line), countOf(sketch, Kind::Circle), countOf(sketch, Kind::Arc),
          countOf(sketch, Kind::Point), countOf(sketch, Kind::Spline)};
}

bool isAllClosed(const Sketch& sketch) { return std::ranges::all_of(cutContours(sketch), &Contour::closed); }

TEST(Recogniser, ABracketWithTwoHolesComesOutExactAndConstrained) {
  const Sketch sketch = read(bracketStrokes());
  EXPECT_EQ(countsOf(sketch), (Counts{6, 2, 1, 0})) << sketch;
  EXPECT_TRUE(isSolved(sketch) && isAllClosed(sketch));
  EXPECT_GE(countOf(sketch, Horizontal) + countOf(sketch, Vertical), 6) << sketch;
  EXPECT_EQ(countOf(sketch, Tangent), 2);
  EXPECT_NEAR(circleOf(sketch.shape(8)).radius, circleOf(sketch.shape(9)).radius, 1e-6);
  EXPECT_TRUE(analyse(sketch).redundant.empty());
}

TEST(Recogniser, ARoughRectangleWithRoundedCornersAndAGapIsFourJoinedLines) {
  const Sketch sketch =
      read({strokeThrough({{{18, 6}}, {{300, -4}, 7}, {{308, 190}, 9}, {{-6, 200}, 6}, {{-2, -16}}})});
  EXPECT_EQ(countsOf(sketch), (Counts{4, 0, 0, 0}));
  EXPECT_TRUE(isAllClosed(sketch));
}

TEST(Recogniser, ASlotIsTwoLinesTangentToTwoArcs) {
  Figure slot;
  addBelt(slot, {{{0, 0}, 50}, {{260, 0}, 50}});
  const Sketch sketch = read({strokeAlong(slot)});
  EXPECT_EQ(countsOf(sketch), (Counts{2, 0, 2, 0}));
  EXPECT_EQ(countOf(sketch, Tangent), 4);
}

TEST(Recogniser, ALineDrawnAtFifteenDegreesStaysThere) {
  const Sketch sketch = read({strokeThrough({{{0, 0}}, {heading(radians(15)) * 400}})});
  ASSERT_EQ(countsOf(sketch), (Counts{1, 0, 0, 0}));
  EXPECT_NEAR(std::abs(tangentAt(sketch.shape(1), 0).y), std::sin(radians(15)), 0.03);
}

TEST(Recogniser, AShallowBendIsKeptButASlightOneIsWobble) {
  const auto bent = [](double turn) {
    return read({strokeThrough({{{-200, 0}}, {{0, 0}}, {heading(radians(turn)) * 200}})});
  };
  EXPECT_EQ(countsOf(bent(22)), (Counts{2, 0, 0, 0}));
  EXPECT_EQ(countsOf(bent(5)), (Counts{1, 0, 0, 0}));
}

TEST(Recogniser, TwoStrokesMakeOneSide) {
  const Sketch sketch =
      read({strokeThrough({{{0, 200}}, {{0, 0}}, {{170, 0}}}), strokeThrough({{{160, 2}}, {{350, 0}}})});
  EXPECT_EQ(countsOf(sketch), (Counts{2, 0, 0, 0}));
  EXPECT_EQ(std::ranges::count_if(sketch.constraints(), isJoin), 1);
  EXPECT_NEAR(sketch.bounds().size().x, 350, 8);
}

TEST(Recogniser, GoingOverAnEdgeAddsNothingButAThinWallIsKept) {
  const Stroke box = strokeThrough(rectangle({200, 100}, 400, 200), Closure::Closed);
  EXPECT_EQ(read({box, strokeThrough({{{380, 2}}, {{30, -1}}})}), read({box}));
  EXPECT_EQ(countsOf(read({box, strokeThrough(rectangle({200, 100}, 372, 172), Closure::Closed)})),
            (Counts{8, 0, 0, 0}));
}

TEST(Recogniser, DashesMakeOneConstructionPrimitive) {
  for (const auto& [shape, dashes] :
       {std::pair<Shape, int>{Line{{0, 0}, {300, 120}}, 9}, {Circle{{}, 110}, 18}}) {
    const Sketch sketch = read(dashesAlong(shape, dashes));
    ASSERT_EQ(sketch.primitiveCount(), 1) << sketch;
    const Primitive& primitive = *sketch.primitives().begin();
    EXPECT_TRUE(primitive.construction);
    EXPECT_LT(shapeGap(primitive.shape, shape), 10);
  }
}

TEST(Recogniser, ADashedCircleMayTouchTheSidesAroundIt) {
  std::vector<Stroke> strokes = dashesAlong(Circle{{400, 300}, 173}, 34);
  std::ranges::rotate(strokes, strokes.begin() + 1);
  strokes.insert(strokes.begin(), strokeThrough(regularPolygon({400, 300}, 200, 6, 0), Closure::Closed));
  EXPECT_EQ(countsOf(read(strokes)), (Counts{6, 1, 0, 0}));
}

TEST(Recogniser, ShortEdgesInLineAreNotDashes) {
  std::vector<Stroke> boxes;
  for (int i = 0; i < 3; ++i) {
    boxes.push_back(strokeThrough(rectangle({100.0 * i, 0}, 60, 50), Closure::Closed));
  }
  EXPECT_EQ(cutContours(read(boxes)).size(), 3);
  EXPECT_EQ(cutContours(read(dashesAlong(Line{{0, 0}, {170, 0}}, 2))).size(), 2);
}

TEST(Recogniser, ADabIsAPointAndASmallLoopIsACircle) {
  EXPECT_EQ(countsOf(read({dabAt({0, 0}), {{{80, 0}}}, strokeAround({200, 0}, 10)})), (Counts{0, 1, 0, 2}));
}

TEST(Recogniser, OneStrokeMayHoldManyPrimitives) {
  Outline teeth;
  for (int i = 0; i < 10; ++i) {
    teeth.insert(teeth.end(),
                 {{{100.0 * i, 0}}, {{100.0 * i + 50, 0}}, {{100.0 * i + 50, 45}}, {{100.0 * i + 100, 45}}});
  }
  const Sketch sketch = read({strokeThrough(teeth)});
  EXPECT_EQ(countsOf(sketch), (Counts{39, 0, 0, 0})) << sketch;
  EXPECT_EQ(cutContours(sketch).size(), 1);
}

TEST(Recogniser, NewGeometryYieldsToOld) {
  const Drawing before =
      addStroke(shippedNetworks(), {}, {strokeThrough(rectangle({200, 100}, 400, 200), Closure::Closed)});
  const Drawing after = addStroke(shippedNetworks(), before, {strokeThrough({{{6, 8}}, {{393, 195}}})});
  EXPECT_EQ(countOf(after.sketch, Coincident), countOf(before.sketch, Coincident) + 2);
  for (const Primitive& old : before.sketch.primitives()) {
    EXPECT_LT(shapeGap(old.shape, after.sketch.shape(old.id)), 0.1);
  }
}

TEST(Recogniser, TheZoomOnlyScalesTheResult) {
  const Sketch plain = read(bracketStrokes());
  for (const double pixel : {0.003, 40.0}) {
    const Sketch zoomed = recognise(shippedNetworks(), bracketStrokes(), pixel).sketch;
    ASSERT_TRUE(std::ranges::equal(zoomed.constraints(), plain.constraints()));
    for (const Primitive& primitive : zoomed.primitives()) {
      EXPECT_LT(
          shapeGap(mapped(primitive.shape, [&](Vec2 p) { return p / pixel; }), plain.shape(primitive.id)),
          1e-3);
    }
  }
}

TEST(Recogniser, AnyScribbleGivesAFiniteSolvedSketch) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    std::vector<Stroke> strokes(3);
    for (Stroke& stroke : strokes) {
      const double spread = random.logUniform(0.01, 300);
      for (int i = random.integer(1, 30); i > 0; --i) {
        stroke.push_back({random.offset(spread), random.uniform(0, 100)});
      }
    }
    EXPECT_GT(read({strokes[0]}).primitiveCount(), 0) << seed;
    EXPECT_TRUE(isSolved(parseSketch(toSketchJson(read(strokes))))) << seed;
  }
}

/// The floors lie a little under what the shipped weights reach, on seeds that training does not use.
TEST(ShippedWeights, ReadGeneratedDrawings) {
  const ReadingScore score = scoreReading(shippedNetworks(), 200);
  EXPECT_EQ(score.solved, 100);
  EXPECT_GE(score.primitives, 85);
  EXPECT_GE(score.constraints, 82);
}

TEST(ShippedWeights, ReadGeneratedFreeCurves) { EXPECT_GE(scoreFreeCurves(shippedNetworks(), 100), 90); }

/// In percent: the true constraints that still hold, and the written ones that hold in the truth.
void expectConstrained(Sketch (*generate)(Random&), double leastKept, double leastSound) {
  double kept = 0;
  double meant = 0;
  double sound = 0;
  double written = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Sketch truth = generate(random);
    Sketch loose = shaken(truth, 2, random);
    for (const Constraint& constraint : truth.constraints()) loose.removeConstraint(constraint.id);
    const Sketch result = constrainSketch(shippedNetworks(), loose);
    ASSERT_TRUE(isSolved(result)) << seed;
    const auto holdingIn = [](const Sketch& geometry, const Sketch& source) {
      return static_cast<double>(std::ranges::count_if(
          source.constraints(), [&](const Constraint& c) { return violation(geometry, c, 100) < 1e-6; }));
    };
    kept += holdingIn(result, truth);
    meant += static_cast<double>(truth.constraintCount());
    sound += holdingIn(truth, result);
    written += static_cast<double>(result.constraintCount());
  }
  EXPECT_GE(100 * kept / meant, leastKept);
  EXPECT_GE(100 * sound / written, leastSound);
}

/// The families that the shipped constraint network was trained on, as often as it saw them.
Sketch familiarSketch(Random& random) {
  using namespace families;
  const std::vector<std::pair<Figure (*)(Random&), int>> percents{
      {plate, 10},  {bracket, 7},  {turnedProfile, 5}, {linkage, 5},          {flange, 4},
      {single, 14}, {polygon, 10}, {star, 2},          {families::zigzag, 4}, {chain, 4},
      {arches, 14}, {frame, 4},    {freeForm, 17}};
  int ticket = random.integer(0, 99);
  const auto family =
      std::ranges::find_if(percents, [&](const auto& entry) { return (ticket -= entry.second) < 0; });
  const Figure figure = family->first(random);
  const double scale = 100 / boundsOf(figure).longSide();
  return constrainedSketchOf(mapped(figure, [&](Vec2 p) { return p * scale; }));
}

TEST(ShippedWeights, ConstrainGeneratedSketches) { expectConstrained(familiarSketch, 94, 95); }

// Combs, gears, bolt circles and nested outlines are among these, and it has yet to be trained on them.
TEST(ShippedWeights, ConstrainSketchesOfEveryFamily) { expectConstrained(generatedSketch, 92, 94); }

}  // namespace
}  // namespace inkcad::testing
