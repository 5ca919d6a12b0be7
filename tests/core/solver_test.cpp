#include "core/solver/solver.h"

#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/gate.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

// The operands of the cases below, by id.
constexpr Ref kLineA{1};
constexpr Ref kLineB{2};
constexpr Ref kCircle{3};
constexpr Ref kArc{4};
constexpr Ref kPoint{5};
constexpr Ref kEndOfA{1, Part::End};
constexpr Ref kArcStart{4, Part::Start};
constexpr Ref kArcCenter{4, Part::Center};
constexpr int kLooseDegrees = 4 + 4 + 3 + 5 + 2;

Sketch looseShapes() {
  Sketch sketch;
  for (const Shape& shape :
       std::initializer_list<Shape>{Line{{0, 1}, {40, 12}}, Line{{5, 20}, {30, 41}}, Circle{{52, 30}, 9},
                                    arcAround({{20, -19}, 14}, 0.3, 2.1), Point{{24, 9}}}) {
    sketch.add(Primitive{shape});
  }
  return sketch;
}

/// What must be true afterwards, worked out here and not by the solver's equations.
struct Meaning {
  Constraint constraint;
  int degreesTaken;
  std::function<double(const Sketch&)> error;
};

std::vector<Meaning> meanings() {
  using S = const Sketch&;
  static const auto along = [](S s, Ref line) { return tangentAt(s.shape(line.primitive), 0); };
  static const auto round = [](S s, Ref ref) { return circleOf(s.shape(ref.primitive)); };
  static const auto off = [](S s, Ref curve, Vec2 p) {
    return distance(projectOnCarrier(s.shape(curve.primitive), p), p);
  };
  static const auto point = [](S s) { return s.position(kPoint); };
  static const auto centres = [](S s) { return distance(round(s, kCircle).center, round(s, kArc).center); };
  static const auto radii = [](S s) { return round(s, kCircle).radius + round(s, kArc).radius; };
  static const auto skew = [](S s) { return cross(along(s, kLineA), along(s, kLineB)); };
  return {
      {{Coincident, {kEndOfA, kArcStart}},
       2,
       [](S s) { return distance(s.position(kEndOfA), s.position(kArcStart)); }},
      {{Coincident, {kArcCenter, Ref{}}}, 2, [](S s) { return norm(s.position(kArcCenter)); }},
      {{Coincident, {kLineB, kPoint}}, 1, [](S s) { return off(s, kLineB, point(s)); }},
      {{Coincident, {kPoint, kArc}}, 1, [](S s) { return off(s, kArc, point(s)); }},
      {{Coincident, {kLineA, kLineB}},
       2,
       [](S s) { return std::hypot(skew(s), off(s, kLineB, s.position(kEndOfA))); }},
      {{Coincident, {kCircle, kArc}},
       3,
       [](S s) { return std::hypot(centres(s), radii(s) - 2 * round(s, kArc).radius); }},
      {{Horizontal, {kLineA}}, 1, [](S s) { return along(s, kLineA).y; }},
      {{Horizontal, {kPoint, kArcCenter}}, 1, [](S s) { return point(s).y - s.position(kArcCenter).y; }},
      {{Vertical, {kLineB}}, 1, [](S s) { return along(s, kLineB).x; }},
      {{Vertical, {kPoint, kEndOfA}}, 1, [](S s) { return point(s).x - s.position(kEndOfA).x; }},
      {{Parallel, {kLineA, kLineB}}, 1, skew},
      {{Perpendicular, {kLineA, kLineB}}, 1, [](S s) { return dot(along(s, kLineA), along(s, kLineB)); }},
      {{Tangent, {kArc, kLineA}},
       1,
       [](S s) { return off(s, kLineA, round(s, kArc).center) - round(s, kArc).radius; }},
      {{Tangent, {kCircle, kArc}}, 1, [](S s) { return centres(s) - radii(s); }},
      {{Equal, {kLineA, kLineB}}, 1, [](S s) { return lengthOf(s.shape(1)) - lengthOf(s.shape(2)); }},
      {{Equal, {kCircle, kArc}}, 1, [](S s) { return round(s, kCircle).radius - round(s, kArc).radius; }},
      {{Concentric, {kCircle, kArc}}, 2, centres},
      {{Concentric, {kCircle, kPoint}}, 2, [](S s) { return distance(round(s, kCircle).center, point(s)); }},
      {{Midpoint, {kLineA, kPoint}}, 2, [](S s) { return distance(pointAt(s.shape(1), 0.5), point(s)); }},
      {{Midpoint, {kPoint, kArc}}, 2, [](S s) { return distance(pointAt(s.shape(4), 0.5), point(s)); }},
      {{Midpoint, {kPoint, kEndOfA, kArcCenter}},
       2,
       [](S s) { return distance(lerp(s.position(kEndOfA), s.position(kArcCenter), 0.5), point(s)); }},
      {{Normal, {kLineA, kCircle}}, 1, [](S s) { return off(s, kLineA, round(s, kCircle).center); }},
      {{Offset, {kLineA, kLineB}}, 1, skew},
      {{Offset, {kCircle, kArc}}, 2, centres},
      {{Quadrant, {kPoint, kCircle}}, 2, [](S s) { return distance(pointAt(s.shape(3), 0.5), point(s)); }},
      {{Symmetric, {kPoint, kLineA, kArcStart}},
       2,
       [](S s) {
         return distance(projectOnCarrier(s.shape(1), point(s)) * 2 - point(s), s.position(kArcStart));
       }},
      {{Fix, {kArc}}, 5, [](S s) { return shapeGap(s.shape(4), looseShapes().shape(4)); }},
      {{Fix, {kArcCenter}}, 2, [](S s) { return distance(s.position(kArcCenter), {20, -19}); }},
      {{Length, {kLineA}, 25}, 1, [](S s) { return lengthOf(s.shape(1)) - 25; }},
      {{Radius, {kArc}, 20}, 1, [](S s) { return round(s, kArc).radius - 20; }},
      {{Diameter, {kCircle}, 5}, 1, [](S s) { return round(s, kCircle).radius - 2.5; }},
      {{Angle, {kLineA, kLineB}, 30},
       1,
       [](S s) { return angleBetween(along(s, kLineA), along(s, kLineB)) - radians(30); }},
      {{Angle, {kLineA, kLineB}, 160},
       1,
       [](S s) { return angleBetween(along(s, kLineA), along(s, kLineB)) - radians(20); }},
      {{Distance, {kPoint, kEndOfA}, 7}, 1, [](S s) { return distance(point(s), s.position(kEndOfA)) - 7; }},
      {{Distance, {kEndOfA, kPoint}, 7, Direction::Horizontal},
       1,
       [](S s) { return s.position(kEndOfA).x - point(s).x - 7; }},
      {{Distance, {kPoint, kEndOfA}, 7, Direction::Vertical},
       1,
       [](S s) { return s.position(kEndOfA).y - point(s).y - 7; }},
      {{Distance, {kLineB, kPoint}, 7}, 1, [](S s) { return off(s, kLineB, point(s)) - 7; }},
      {{Distance, {kPoint, kCircle}, 7},
       1,
       [](S s) { return distance(point(s), round(s, kCircle).center) - round(s, kCircle).radius - 7; }},
      {{Distance, {kLineA, kLineB}, 7},
       2,
       [](S s) { return std::hypot(skew(s), off(s, kLineB, s.position(kEndOfA)) - 7); }},
      {{Distance, {kArc, kLineA}, 7},
       1,
       [](S s) { return off(s, kLineA, round(s, kArc).center) - round(s, kArc).radius - 7; }},
      {{Distance, {kCircle, kArc}, 7}, 1, [](S s) { return centres(s) - radii(s) - 7; }},
  };
}

TEST(Solver, EveryConstraintMeansWhatItSaysAndTakesItsDegrees) {
  for (const Meaning& meaning : meanings()) {
    Sketch sketch = looseShapes();
    sketch.add(meaning.constraint);
    SCOPED_TRACE(toSketchJson(sketch));
    ASSERT_TRUE(sketch.isWellFormed(meaning.constraint));
    const Solution solution = solve(sketch);
    ASSERT_TRUE(solution.solved());
    EXPECT_NEAR(meaning.error(solution.sketch), 0, 1e-8);
    EXPECT_EQ(analyse(solution.sketch).degrees, kLooseDegrees - meaning.degreesTaken);
  }
}

TEST(Solver, DerivativesMatchFiniteDifferences) {
  constexpr double kStep = 1e-6;
  const Sketch sketch = looseShapes();
  for (const Meaning& meaning : meanings()) {
    const Equations equations(sketch, meaning.constraint);
    for (size_t slot = 0; slot < equations.operands().size() * kMaxParameters; ++slot) {
      std::array<Parameters<double>, kMaxOperands> nudged{};
      std::array<Parameters<Differentiated>, kMaxOperands> seeded{};
      for (size_t i = 0; i < equations.operands().size(); ++i) {
        nudged[i] = parametersOf(sketch.shape(equations.operands()[i].primitive));
        std::ranges::copy(
            nudged[i] | std::views::transform([](double value) { return Differentiated(value); }),
            seeded[i].begin());
      }
      nudged[slot / kMaxParameters][slot % kMaxParameters] += kStep;
      seeded[slot / kMaxParameters][slot % kMaxParameters].slopes[slot] = 1;
      for (size_t row = 0; row < equations.residuals().count; ++row) {
        const double estimate = (equations(nudged).rows[row] - equations.residuals().rows[row]) / kStep;
        EXPECT_NEAR(equations(seeded).rows[row].slopes[slot], estimate, 1e-4)
            << nameOf(meaning.constraint.type);
      }
    }
  }
}

TEST(Solver, ThousandsOfHolesMayAllEqualOne) {
  constexpr Id kHoles = 3000;
  Sketch sketch;
  for (Id id = 1; id <= kHoles; ++id) {
    sketch.add(Primitive{Circle{{10.0 * id, 0}, id % 2 == 0 ? 1.0 : 3.0}});
    if (id > 1) sketch.add(Constraint{Equal, {{1}, {id}}});
  }
  const Solution solution = solve(sketch);
  ASSERT_TRUE(solution.solved());
  EXPECT_NEAR(circleOf(solution.sketch.shape(kHoles)).radius, 2, 1e-3);
}

TEST(Solver, MovesAsLittleAsItCan) {
  Sketch sketch = looseShapes();
  sketch.add(Constraint{Coincident, {kPoint, kEndOfA}});
  const Sketch solved = solve(sketch).sketch;
  EXPECT_LT(distance(solved.position(kPoint), {32, 10.5}), 1e-9);
  EXPECT_EQ(solved.position({1, Part::Start}), (Vec2{0, 1}));
  EXPECT_TRUE(solved.shape(4) == sketch.shape(4));
}

TEST(Solver, ALevelRectangleWithEqualFilletsHasFiveDegrees) {
  const Freedom freedom = analyse(filletedPlate());
  EXPECT_EQ(freedom.degrees, 5);
  EXPECT_TRUE(freedom.redundant.empty());
}

TEST(Solver, NamesTheLaterOfRedundantConstraints) {
  Sketch sketch = filletedPlate();
  const Id parallel = sketch.add(Constraint{Parallel, {{1}, {5}}});
  sketch.add(Constraint{Length, {{1}}, 80});
  const Id length = sketch.add(Constraint{Length, {{5}}, 80});
  const Freedom freedom = analyse(sketch);
  EXPECT_EQ(freedom.redundant, (std::vector{parallel, length}));
  EXPECT_EQ(freedom.degrees, 4);
}

TEST(Solver, NamesBothOfTwoConflictsAndChangesNothing) {
  Sketch sketch = looseShapes();
  sketch.add(Constraint{Coincident, {kEndOfA, kArcStart}});
  const std::vector culprits{
      sketch.add(Constraint{Length, {kLineA}, 10}), sketch.add(Constraint{Length, {kLineA}, 20}),
      sketch.add(Constraint{Horizontal, {kLineB}}), sketch.add(Constraint{Vertical, {kLineB}})};
  sketch.add(Constraint{Equal, {kCircle, kArc}});
  sketch.add(Constraint{Coincident, {kPoint, kLineB}});
  sketch.add(Constraint{Coincident, {kPoint, kCircle}});
  const Solution solution = solve(sketch);
  EXPECT_EQ(solution.conflicting, culprits);
  EXPECT_EQ(solution.sketch, sketch);
}

TEST(Solver, RefusesToCollapseALine) {
  Sketch sketch = looseShapes();
  const Id join = sketch.add(Constraint{Coincident, {{1, Part::Start}, kEndOfA}});
  EXPECT_EQ(solve(sketch).conflicting, std::vector{join});
}

TEST(Solver, ADimensionScaledTenfoldKeepsSidesAndWinding) {
  for (const double length : {8.0, 800.0}) {
    Sketch sketch = filletedPlate();
    sketch.add(Constraint{Length, {{1}}, length});
    SCOPED_TRACE(length);
    const Solution solution = solve(sketch);
    ASSERT_TRUE(solution.solved());
    for (const Primitive& primitive : solution.sketch.primitives()) {
      EXPECT_LT(distance(tangentAt(primitive.shape, 0), tangentAt(sketch.shape(primitive.id), 0)), 1e-8);
    }
  }
}

TEST(Solver, ADrivenDimensionOnlyMeasures) {
  Sketch sketch = filletedPlate();
  const Id driven = sketch.add(Constraint{.type = Distance, .refs = {{1}, {5}}, .value = 1, .driven = true});
  const Sketch solved = solve(sketch).sketch;
  EXPECT_NEAR(solved.findConstraint(driven)->value, 60, 1e-9);
  EXPECT_EQ(analyse(solved).degrees, 5);
}

TEST(Solver, BringsShakenSketchesBackNearby) {
  check([] {
    Random random = anyRandom();
    const Sketch exact = generatedSketch(random);
    RC_LOG() << exact;
    RC_ASSERT(isSolved(exact));
    RC_ASSERT(analyse(exact).redundant.empty());
    const Solution solution = solve(shaken(exact, 0.05, random));

    RC_ASSERT(solution.solved() && isSolved(solution.sketch));
    for (const Primitive& primitive : exact.primitives()) {
      RC_ASSERT(shapeGap(primitive.shape, solution.sketch.shape(primitive.id)) < 2);
    }
  });
}

Sketch admitted(const Sketch& sketch, double reach, const std::vector<Constraint>& constraints) {
  std::vector<Mobile> mobiles;
  for (const Primitive& primitive : sketch.primitives()) {
    mobiles.push_back({.id = primitive.id, .reach = reach});
  }
  std::vector<Proposal> proposals;
  for (const Constraint& constraint : constraints) proposals.push_back({constraint});
  return admit(sketch, mobiles, proposals);
}

TEST(Gate, DropsWhatIsRedundantConflictingOrTooFar) {
  const Sketch result = admitted(looseShapes(), 15,
                                 {{Horizontal, {kLineA}},
                                  {Vertical, {kLineA}},
                                  {Horizontal, {kLineB}},
                                  {Parallel, {kLineA, kLineB}},
                                  {Concentric, {kCircle, kArc}}});
  EXPECT_EQ(result.constraintCount(), 2);
  EXPECT_EQ(countOf(result, Horizontal), 2);
  EXPECT_TRUE(isSolved(result));
}

TEST(Gate, DropsWhatWouldCollapseAPrimitive) {
  EXPECT_EQ(admitted(looseShapes(), 100,
                     {{Coincident, {{1, Part::Start}, kPoint}}, {Coincident, {kEndOfA, kPoint}}})
                .constraintCount(),
            1);
}

TEST(Gate, AnArcOnThreeFixedPointsTakesNothingMore) {
  Sketch sketch;
  for (const Vec2 at : {Vec2{10, 0}, Vec2{0, 10}, Vec2{-10, 0}}) {
    sketch.add(Constraint{Fix, {{sketch.add(Primitive{Point{at}})}}});
  }
  sketch.add(Primitive{arcThrough({10.2, 0}, {0, 10.3}, {-10, 0.2})});
  const Sketch result = admitted(sketch, 2,
                                 {{Coincident, {{1}, kArcStart}},
                                  {Coincident, {{3}, {4, Part::End}}},
                                  {Coincident, {{2}, kArc}},
                                  {Horizontal, {kArcStart, kArcCenter}},
                                  {Midpoint, {{2}, kArc}}});
  EXPECT_EQ(result.constraintCount(), 6);
  EXPECT_EQ(analyse(result).degrees, 0);
  EXPECT_TRUE(analyse(result).redundant.empty());
}

}  // namespace
}  // namespace inkcad::testing
