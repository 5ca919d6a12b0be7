#include <gtest/gtest.h>

#include "core/cut/faults.h"
#include "core/edit/alternatives.h"
#include "core/edit/impose.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "ml/recognise/recogniser.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

constexpr std::array kZooms{0.02, 1.0, 30.0};

Drawing with(const Drawing& drawing, const Stroke& stroke, double pixel = 1) {
  return addStroke(shippedNetworks(), drawing, {scaled(stroke, pixel), pixel});
}

/// 400 by 300 pixels, from the origin; not drawn lately, so no stroke is read together with it.
Drawing oldRectangle(double pixel = 1) { return {rectangleSketch(400 * pixel, 300 * pixel)}; }

Drawing reread(const Drawing& drawing, const std::string& name) {
  const std::vector<Alternative> all = alternativesFor(drawing);
  const auto found = std::ranges::find(all, name, &Alternative::name);
  if (found == all.end()) throw std::runtime_error(name + " is not on offer");
  return applied(drawing, found->edit(drawing));
}

TEST(Scribble, AcrossOrAlongAnEdgeErasesOnlyThatEdgeAtAnyZoom) {
  Stroke loops;
  for (int i = 0; i < 140; ++i) loops.push_back({Vec2{150 + 0.4 * i, 0} + heading(0.35 * i) * 14, 5.0 * i});
  for (const double pixel : kZooms) {
    for (const Stroke& scribble :
         {zigzag({150, 0}, {200, 0}, {3, 22}, 10), zigzag({200, -6}, {200, 6}, {198, 0}, 6),
          zigzag({8, 0}, {50, 0}, {4, 18}, 8), loops}) {
      const Sketch left = with(oldRectangle(pixel), scribble, pixel).sketch;
      EXPECT_EQ(left.primitiveCount(), 3);
      EXPECT_EQ(left.findPrimitive(1), nullptr);
    }
  }
}

TEST(Scribble, TeethDrawnAcrossAnEdgeEraseNothing) {
  Outline fingers;
  for (int i = 0; i < 16; ++i)
    fingers.push_back({{100 + 16.0 * std::floor(i / 2.0), (i + 1) % 4 < 2 ? -20.0 : 20.0}});
  for (const double pixel : kZooms) {
    for (const Stroke& teeth : {zigzag({80, 0}, {320, 0}, {0, 25}, 8),
                                zigzag({100, 0}, {220, 0}, {0, 30}, 12), strokeThrough(fingers)}) {
      const Sketch all = with(oldRectangle(pixel), teeth, pixel).sketch;
      EXPECT_NE(all.findPrimitive(1), nullptr);
      EXPECT_GT(all.primitiveCount(), 8);
    }
  }
}

TEST(Scribble, ADabOnAnEdgeIsAPoint) {
  const Sketch sketch = with(oldRectangle(), dabAt({120, 0})).sketch;
  EXPECT_EQ(countOf(sketch, Kind::Line), 4);
  EXPECT_EQ(countOf(sketch, Kind::Point), 1);
}

TEST(Retracing, AnOldEdgeIsNeverDoubled) {
  for (const double pixel : kZooms) {
    for (const Stroke& again :
         {strokeThrough({{{0, 1}}, {{400, 0}}}), strokeThrough({{{120, 1}}, {{260, 2}}}),
          strokeThrough(rectangle({200, 150}, 400, 300), Closure::Closed)}) {
      EXPECT_EQ(with(oldRectangle(pixel), again, pixel).sketch, oldRectangle(pixel).sketch);
    }
    const Sketch longer = with(oldRectangle(pixel), strokeThrough({{{200, 0}}, {{600, 0}}}), pixel).sketch;
    ASSERT_EQ(longer.primitiveCount(), 5);
    EXPECT_NEAR(lengthOf(longer.shape(5)) / pixel, 200, 10);
    EXPECT_TRUE(faultsOf(longer).overlaps.empty());
  }
}

TEST(Retracing, ANarrowSlotIsKept) {
  for (const double pixel : kZooms) {
    EXPECT_EQ(
        with(oldRectangle(pixel), strokeThrough({{{100, 10}}, {{300, 10}}}), pixel).sketch.primitiveCount(),
        5);
    const Drawing side = with({}, strokeThrough({{{100, 50}}, {{300, 50}}}), pixel);
    EXPECT_EQ(with(side, strokeThrough({{{300, 60}}, {{100, 60}}}), pixel).sketch.primitiveCount(), 2);
    const Sketch slot =
        with({}, strokeThrough(rectangle({200, 100}, 160, 12), Closure::Closed), pixel).sketch;
    EXPECT_EQ(std::ranges::count_if(slot.primitives(),
                                    [&](const Primitive& p) { return lengthOf(p.shape) > 130 * pixel; }),
              2);
  }
}

TEST(Retracing, AConstructionLineStaysAndGetsASolidOne) {
  const Drawing dashed = recognise(shippedNetworks(), dashesAlong(Line{{50, 50}, {350, 50}}, 7));
  const Sketch both = with(dashed, strokeThrough({{{50, 50}}, {{350, 50}}})).sketch;
  ASSERT_EQ(both.primitiveCount(), 2);
  EXPECT_EQ(std::ranges::count_if(both.primitives(), &Primitive::construction), 1);
  EXPECT_TRUE(isSolved(both));
  for (const Primitive& line : both.primitives()) EXPECT_NEAR(lengthOf(line.shape), 300, 15);
}

TEST(Inference, TheLineThatClosesASizedProfileStaysAndItsLevelGoes) {
  Sketch open = polygonSketch({{0, 0}, {400, 0}, {400, 300}, {0, 288}});
  open.removePrimitives(std::array<Id, 1>{3});
  for (const auto& [id, length] : {std::pair{1U, 400.0}, {2U, 300.0}, {4U, 288.0}})
    open.add(Constraint{Length, {{id}}, length});
  const Sketch closed = with({open}, strokeThrough({{{398, 297}}, {{2, 291}}})).sketch;
  EXPECT_EQ(closed.primitiveCount(), 4);
  EXPECT_TRUE(faultsOf(closed).openEnds.empty() && isSolved(closed) && analyse(closed).redundant.empty());
  EXPECT_EQ(countOf(closed, Horizontal), 1);
}

TEST(Inference, CanBeLeftOffAndTiesToTheOriginOtherwise) {
  const Stroke stroke = strokeThrough(rectangle({150, 100}, 300, 200), Closure::Closed);
  const Sketch free = addStroke(shippedNetworks(), {}, {stroke, 1, true}).sketch;
  EXPECT_EQ(free.constraintCount(), 4);
  EXPECT_TRUE(std::ranges::all_of(free.constraints(), isJoin));
  EXPECT_EQ(analyse(with({}, stroke).sketch).degrees, 2);
}

TEST(Alternatives, EachTakesOneStepAndMayBeFollowedByAnother) {
  const Drawing box = with({}, strokeThrough(rectangle({300, 200}, 300, 200), Closure::Closed));
  const Drawing rounded = reread(box, "Round corners");
  EXPECT_EQ(countOf(rounded.sketch, Kind::Arc), 4);
  EXPECT_EQ(analyse(reread(rounded, "Sharp corners").sketch).degrees, 4);
  EXPECT_TRUE(cutContours(reread(rounded, "Construction").sketch).empty());

  const Sketch loose = reread(box, "As drawn").sketch;
  EXPECT_EQ(loose.constraintCount(), 4);
  EXPECT_GT(std::abs(std::sin(2 * angleOf(tangentAt(loose.shape(1), 0)))), 1e-3);

  const Drawing ink = reread(box, "Ink only");
  EXPECT_EQ(ink.sketch.primitiveCount(), 0);
  EXPECT_EQ(ink.ink.size(), 1);
  EXPECT_EQ(with(ink, zigzag({280, 100}, {330, 100}, {3, 22}, 10)).ink.size(), 0);
}

TEST(Alternatives, ARunnerUpCanBeChosenAndItsKeyLeadsBack) {
  const Drawing first = with({}, strokeThrough({{{50, 100}}, {{350, 100}, 14}, {{350, 350}}}));
  const auto underKey = [](const Drawing& drawing) {
    const std::vector<Alternative> all = alternativesFor(drawing);
    return applied(drawing, all.at(std::ranges::find(all, 2, &Alternative::key) - all.begin()).edit(drawing));
  };
  const Drawing second = underKey(first);
  EXPECT_EQ(countOf(first.sketch, Kind::Arc) + countOf(second.sketch, Kind::Arc), 1);
  EXPECT_TRUE(isSolved(second.sketch));
  EXPECT_EQ(underKey(second).sketch, first.sketch);
}

TEST(Dashes, AreOneStepUntilAnotherStrokeComes) {
  std::vector<Drawing> states{with({}, strokeThrough({{{50, 200}}, {{350, 200}}}))};
  for (const Stroke& dash : dashesAlong(Line{{50, 50}, {350, 50}}, 7))
    states.push_back(with(states.back(), dash));
  EXPECT_FALSE(isAmidDashes(states[0], states.back()));
  for (size_t i = 1; i + 1 < states.size(); ++i) EXPECT_TRUE(isAmidDashes(states[i], states.back())) << i;
  EXPECT_FALSE(isAmidDashes(states.back(), with(states.back(), strokeAround({200, 300}, 40))));
}

TEST(Alternatives, ALineBecomesTheArcThatItsInkLeansTo) {
  const Drawing line = with({}, strokeAlong({{Arc{{50, 100}, {450, 100}, -7}}}));
  ASSERT_EQ(countOf(line.sketch, Kind::Line), 1);
  const Drawing arc = reread(line, "Arc");
  EXPECT_GT(pointAt(arc.sketch.shape(1), 0.5).y, startOf(arc.sketch.shape(1)).y + 10);
  EXPECT_EQ(countOf(reread(arc, "Line").sketch, Horizontal), 1);
}

}  // namespace
}  // namespace inkcad::testing
