#include <QLineEdit>
#include <QToolButton>

#include "core/cut/faults.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;
using enum ConstraintType;

constexpr Vec2 kEmpty{-380, -200};

/// A box, with the ids of its sides.
class Tools : public WindowTest {
 protected:
  Tools() {
    drawBox();
    top = driver.curveAt({40, 130});
    left = driver.curveAt({-110, 30});
    right = driver.curveAt({190, 30});
    box = driver.settled();
  }

  const Selection& selection() { return driver.stage().selection(); }
  Sizing& sizing() { return driver.canvas().sizing(); }
  Vec2 pixels() { return driver.placeOf(driver.settled().bounds().size()); }
  Vec2 glyph() { return driver.placeOf(driver.stage().marks().glyphs.at(0).box.center()); }
  Vec2 label() { return driver.placeOf(driver.stage().marks().labels.at(0).box.center()); }
  Vec2 offer() { return driver.placeOf(sizing().label().value_or(Label{}).box.center()); }
  Vec2 corner() { return driver.placeOf(driver.settled().bounds().max); }

  void size(Id curve, const char* value) {
    driver.tap(Pen, driver.placeOn(curve));
    driver.type(value);
  }

  Id top = 0;
  Id left = 0;
  Id right = 0;
  Sketch box;
};

TEST_F(Tools, DrawStrokeDrawsAlsoFromAnEnd) {
  driver.draw(Pen, strokeThrough({{corner()}, {corner() + Vec2{130, 90}}}));
  EXPECT_EQ(driver.settled().primitiveCount(), 5);
  EXPECT_EQ(faultsOf(driver.settled()).openEnds.size(), 1);
}

TEST_F(Tools, DrawStrokeFromWhatIsSelectedDragsItLive) {
  const Vec2 before = pixels();
  const Vec2 grip = driver.placeOn(top);
  driver.tap(Pen, grip);
  driver.press(Pen, resampled({{grip}, {grip + Vec2{0, 60}}}, 5));
  EXPECT_NEAR(driver.placeOf(driver.stage().sketch().bounds().size()).y, before.y + 60, 1);
  EXPECT_EQ(driver.settled(), box);
  driver.send(Pen, grip + Vec2{0, 60}, Qt::NoButton);
  EXPECT_NEAR(pixels().y, before.y + 60, 1);
  EXPECT_EQ(driver.settled().primitiveCount(), 4);
  driver.trigger("undo");
  EXPECT_EQ(driver.settled(), box);
}

TEST_F(Tools, DrawTapSelectsOneThingAndOffersItsSize) {
  driver.tap(Pen, driver.placeOn(left));
  driver.tap(Pen, driver.placeOn(top));
  EXPECT_EQ(selection().refs, std::vector<Ref>{{top}});
  EXPECT_EQ(sizing().offered().value_or(Constraint{}).type, Length);
  driver.tap(Pen, glyph());
  EXPECT_TRUE(selection().refs.empty() && selection().constraints.size() == 1);
  EXPECT_EQ(driver.settled(), box);
}

TEST_F(Tools, DrawTapOnEmptyCanvasClearsAndADabMakesAPoint) {
  driver.tap(Pen, driver.placeOn(top));
  driver.tap(Pen, kEmpty);
  EXPECT_TRUE(selection().empty());
  EXPECT_EQ(driver.settled(), box);
  driver.draw(Pen, dabAt(kEmpty));
  EXPECT_EQ(countOf(driver.settled(), Kind::Point), 1);
}

/// With the Select tool, or with the barrel button held.
class Selecting : public Tools, public ::testing::WithParamInterface<bool> {
 protected:
  Selecting() {
    if (!GetParam()) driver.tapButton("select");
    driver.barrelHeld = GetParam();
    driver.send(Pen, kEmpty, Qt::NoButton);
    driver.send(Pen, kEmpty, Qt::NoButton);
  }

  /// The pen is at the place before the barrel button goes down, or the view would pan on the way.
  void hoverAt(Vec2 place) {
    driver.barrelHeld = false;
    driver.send(Pen, kEmpty, Qt::NoButton);
    driver.send(Pen, place, Qt::NoButton);
    driver.barrelHeld = GetParam();
    driver.send(Pen, place, Qt::NoButton);
  }

  void tap(Vec2 place) {
    hoverAt(place);
    driver.tap(Pen, place);
  }

  void drag(Vec2 from, Vec2 to) {
    hoverAt(from);
    driver.drag(Pen, from, to);
  }
};

TEST_P(Selecting, StrokeDragsGeometry) {
  const Vec2 before = pixels();
  drag(corner(), corner() + Vec2{40, 25});
  EXPECT_LT(distance(pixels(), before + Vec2{40, 25}), 1);
  EXPECT_EQ(driver.settled().primitiveCount(), 4);
}

TEST_P(Selecting, StrokeOnEmptyCanvasBoxSelects) {
  drag({-170, 200}, {260, 80});
  EXPECT_EQ(selection().refs, std::vector<Ref>{{top}});
  drag({260, 200}, {-170, 80});
  EXPECT_EQ(selection().refs.size(), 3);
  EXPECT_EQ(driver.settled(), box);
}

TEST_P(Selecting, TapAddsAndOnEmptyCanvasClears) {
  tap(driver.placeOn(top));
  tap(driver.placeOn(left));
  tap(glyph());
  EXPECT_EQ(selection().refs, (std::vector<Ref>{{top}, {left}}));
  EXPECT_EQ(selection().constraints.size(), 1);
  tap(kEmpty);
  EXPECT_TRUE(selection().empty());
}

INSTANTIATE_TEST_SUITE_P(ToolOrBarrel, Selecting, ::testing::Bool());

TEST_F(Tools, SizeTapPicksAndThenAsks) {
  driver.tapButton("size");
  driver.tap(Pen, driver.placeOn(left));
  EXPECT_TRUE(driver.canvas().findChild<QLineEdit*>()->isVisible());
  driver.tap(Pen, driver.placeOn(right));
  driver.type("1/2 in");
  EXPECT_NEAR(driver.settled().bounds().size().x, 12.7, 1e-9);
  EXPECT_EQ(countOf(driver.settled(), Distance), 1);
  driver.tap(Pen, label());
  driver.type("12,5");
  EXPECT_NEAR(driver.settled().bounds().size().x, 12.5, 1e-9);
  EXPECT_EQ(driver.stage().marks().labels.at(0).text, "12.5");
}

TEST_F(Tools, SizeTapOnEmptyCanvasPlacesTheLabel) {
  driver.tapButton("size");
  driver.tap(Pen, driver.placeOn(top));
  driver.tap(Pen, {90, 240});
  driver.type("40/3");
  EXPECT_LT(distance(label(), {90, 240}), 1.5);
}

TEST_F(Tools, SizeStrokePlacesOrMovesALabel) {
  driver.tapButton("size");
  driver.drag(Pen, driver.placeOn(top), {10, 220});
  driver.type("80");
  EXPECT_LT(distance(label(), {10, 220}), 1.5);
  const Bounds before = driver.settled().bounds();
  driver.drag(Pen, label(), {60, -160});
  EXPECT_LT(distance(label(), {60, -160}), 1.5);
  EXPECT_EQ(driver.settled().bounds().max, before.max);
}

TEST_F(Tools, ASizeTypedStraightAfterDrawingGoesToThatCurve) {
  driver.draw(Pen, strokeAround({60, 40}, 30));
  driver.settled();
  driver.type("6");
  EXPECT_NEAR(circleOf(driver.settled().shape(5)).radius, 3, 1e-9);
}

TEST_F(Tools, HalfAPartIsMirroredAboutItsCentreLine) {
  driver.tap(Pen, driver.placeOn(right));
  driver.tapButton("construction");
  driver.pressKey(Qt::Key_A, Qt::ControlModifier);
  driver.tapButton("mirror");
  EXPECT_NEAR(driver.settled().bounds().size().x, 2 * box.bounds().size().x, 1e-8);
  EXPECT_TRUE(faultsOf(driver.settled()).openEnds.empty());
  EXPECT_EQ(driver.degreesOfFreedom(), 4);
}

TEST_F(Tools, TheFirstSizeLeavesThePictureStillAlsoOnUndo) {
  const Vec2 before = corner();
  size(top, "1500");
  EXPECT_NEAR(driver.settled().bounds().size().x, 1500, 1e-9);
  EXPECT_LT(distance(corner(), before), 1e-6);
  EXPECT_NEAR(boundsOf(*driver.document().drawing().ink.find(1)->samples).size().x, 1500, 50);
  driver.trigger("undo");
  EXPECT_LT(distance(corner(), before), 1e-6);
}

TEST_F(Tools, SizesAreTypedAndShownInTheDocumentsUnit) {
  driver.trigger("inches");
  size(top, "2 1/2");
  EXPECT_NEAR(driver.settled().bounds().size().x, 63.5, 1e-9);
  EXPECT_EQ(driver.stage().marks().labels.at(0).text, "2.5");
}

TEST_F(Tools, TextThatIsNoSizeIsExplainedAndStaysToBeMended) {
  size(top, "12..5");
  EXPECT_TRUE(driver.textOf("notice").contains("not a size"));
  EXPECT_TRUE(sizing().isAsking());
  EXPECT_EQ(driver.settled(), box);
}

TEST_F(Tools, AConflictMarksItsCulpritAndChangesNothing) {
  size(top, "100");
  driver.tap(Pen, driver.placeOn(left));
  driver.tapButton("fix");
  driver.tap(Pen, driver.placeOn(left));
  const Sketch before = driver.settled();
  driver.type("30");
  EXPECT_EQ(driver.settled(), before);
  ASSERT_EQ(driver.stage().culprits().constraints.size(), 1);
  EXPECT_EQ(before.findConstraint(*driver.stage().culprits().constraints.begin())->type, Fix);
  EXPECT_TRUE(driver.textOf("notice").contains("1 fix"));
}

TEST_F(Tools, OnlyValidConstraintsAreOfferedAndTheOriginTakesThem) {
  driver.tapButton("select");
  driver.tap(Pen, corner());
  driver.tap(Pen, {0, 0});
  EXPECT_THROW(driver.tapButton("tangent"), std::runtime_error);
  driver.tapButton("coincident");
  EXPECT_LT(norm(corner()), 1e-6);
}

TEST_F(Tools, ShiftOrTheToggleDrawsWithoutGuesses) {
  driver.modifiers = Qt::ShiftModifier;
  driver.draw(Pen, line(250));
  driver.modifiers = {};
  driver.tapButton("infer");
  driver.draw(Pen, line(-250));
  EXPECT_EQ(driver.settled().primitiveCount(), 6);
  EXPECT_EQ(driver.settled().constraintCount(), box.constraintCount());
}

TEST_F(Tools, OneTapRejectsAGuessAndKeepsTheInk) {
  driver.tapChip("Ink only");
  EXPECT_EQ(driver.settled().primitiveCount(), 0);
  EXPECT_EQ(driver.document().drawing().ink.size(), 1);
  driver.trigger("undo");
  driver.pressKey(Qt::Key_F1);
  EXPECT_NE(driver.settled(), box);
}

TEST_F(Tools, AnEndDraggedOntoAnotherIsJoined) {
  driver.draw(Pen, strokeThrough({{{260, 190}}, {{400, 290}}}));
  driver.tapButton("select");
  driver.drag(Pen, driver.placeOf(boundsOf(driver.settled().shape(5)).min),
              driver.placeOf(box.bounds().max) + Vec2{3, 2});
  EXPECT_EQ(faultsOf(driver.settled()).openEnds.size(), 1);
}

TEST_F(Tools, ACopyIsPastedWithItsConstraintsAndIsInHand) {
  driver.pressKey(Qt::Key_A, Qt::ControlModifier);
  driver.tapButton("copy");
  driver.tapButton("paste");
  ASSERT_EQ(selection().refs.size(), 4);
  const Vec2 grip = driver.placeOn(selection().refs[0].primitive);
  driver.drag(Pen, grip, grip + Vec2{-330, 0});
  EXPECT_EQ(driver.degreesOfFreedom(), 8);
  EXPECT_EQ(cutContours(driver.settled()).size(), 2);
  EXPECT_TRUE(faultsOf(driver.settled()).crossings.empty());
}

TEST_F(Tools, APartIsDrawnCorrectedSizedAndExportedWithThePenAlone) {
  driver.tapChip("Round corners");
  driver.tap(Pen, driver.placeOn(driver.curveAt(corner())));
  driver.tap(Pen, offer());
  driver.tapKeypad("1 2 . 7 ← 5 OK");
  EXPECT_NEAR(circleOf(driver.settled().shape(driver.curveAt(corner()))).radius, 12.5, 1e-9);
  bool previewed = false;
  answerNextDialog([&](QWidget& dialog) {
    previewed = dialog.findChild<QWidget*>("findings") != nullptr;
    dialog.close();
  });
  driver.tapButton("export");
  EXPECT_TRUE(previewed);
}

TEST_F(Tools, ACornerIsFilletedToATypedRadius) {
  size(top, "100");
  driver.tap(Pen, corner());
  driver.tapButton("fillet");
  driver.type("15");
  EXPECT_NEAR(circleOf(driver.settled().shape(driver.curveAt(corner()))).radius, 15, 1e-9);
  EXPECT_NEAR(driver.settled().bounds().size().x, 100, 1e-8);
}

TEST_F(Tools, AFilletOnAnUnsizedDrawingAsksItsRadiusAndScalesNothing) {
  driver.tap(Pen, corner());
  driver.tapButton("fillet");
  EXPECT_TRUE(sizing().isAsking());
  driver.type("15");
  EXPECT_NEAR(circleOf(driver.settled().shape(driver.curveAt(corner()))).radius, 15, 1e-9);
  EXPECT_LT(distance(driver.settled().bounds().size(), box.bounds().size()), 1e-8);
  size(left, "100");
  EXPECT_TRUE(driver.textOf("notice").contains("scaled"));
}

TEST_F(Tools, ARoundTakesADiameterOrARadiusAndItsBoxSaysWhich) {
  size(top, "100");
  driver.tap(Pen, corner());
  driver.tapButton("fillet");
  const Id arc = driver.curveAt(corner());
  const auto radius = [&](Id id) { return circleOf(driver.settled().shape(id)).radius; };
  driver.type("d24");
  EXPECT_NEAR(radius(arc), 12, 1e-9);
  size(arc, "r9");
  EXPECT_NEAR(radius(arc), 9, 1e-9);
  size(arc, "d30");
  EXPECT_NEAR(radius(arc), 15, 1e-9);
  ASSERT_EQ(driver.canvas().tool(), Tool::Draw) << "that D was no call for the Size tool";

  driver.draw(Pen, strokeAround({0, 40}, 30));
  const Id hole = driver.curveAt({30, 40});
  driver.type("r4");
  EXPECT_NEAR(radius(hole), 4, 1e-9);
  driver.pressKey(Qt::Key_D);
  driver.tap(Pen, driver.placeOn(hole));
  EXPECT_EQ(driver.textOf("sign"), "R");
  driver.tapKeypad("Ø");
  EXPECT_EQ(driver.textOf("sign"), "Ø");
  EXPECT_EQ(driver.canvas().findChild<QLineEdit*>()->text(), "8");
  driver.tapKeypad("1 0 OK");
  EXPECT_NEAR(radius(hole), 5, 1e-9);
  EXPECT_EQ(driver.canvas().tool(), Tool::Size);
}

TEST_F(Tools, WhatTakesNoSizeSaysWhy) {
  driver.tap(Pen, corner());
  driver.pressKey(Qt::Key_5);
  EXPECT_TRUE(driver.textOf("notice").contains("A point has no size"));
  driver.tapButton("size");
  driver.tap(Pen, driver.placeOn(top));
  EXPECT_TRUE(driver.textOf("notice").contains("no distance"));
  driver.pressKey(Qt::Key_Escape);
  driver.trigger("select-all");
  driver.trigger("size");
  EXPECT_TRUE(driver.textOf("notice").contains("Select fewer"));
}

TEST_F(Tools, ADroppedGuessIsShownUntilTheNextTap) {
  driver.tap(Pen, driver.placeOn(top));
  driver.tapButton("to-arc");
  ASSERT_EQ(driver.stage().dropped().size(), 1);
  EXPECT_TRUE(touches(driver.stage().dropped()[0], top));
  EXPECT_TRUE(driver.textOf("notice").contains("struck out"));
  const QImage shown = driver.canvas().grab().toImage();
  driver.stage().showDropped({});
  EXPECT_NE(driver.canvas().grab().toImage(), shown);
  driver.stage().showDropped({{Horizontal, {{top}}}});
  driver.tap(Pen, kEmpty);
  EXPECT_TRUE(driver.stage().dropped().empty());
}

TEST_F(Tools, ASplineIsDrawnFromACornerBentByAPointAndMadeTangent) {
  const Vec2 from = corner();
  driver.draw(Pen, strokeAlong({{Spline({from, from + Vec2{60, 70}, from + Vec2{140, -30},
                                         from + Vec2{220, 60}, from + Vec2{290, -10}})}}));
  const Id id = driver.curveAt(from + Vec2{140, -30});
  ASSERT_TRUE(isSpline(driver.settled().shape(id))) << driver.settled();
  const Vec2 point = driver.placeOf(std::get<Spline>(driver.settled().shape(id)).points().at(2));
  driver.tap(Pen, point);
  driver.drag(Pen, point, point + Vec2{0, -50});
  EXPECT_LT(distance(driver.placeOf(std::get<Spline>(driver.settled().shape(id)).points().at(2)),
                     point + Vec2{0, -50}),
            1);
  driver.modifiers = Qt::ShiftModifier;
  driver.tap(Pen, driver.placeOn(top));
  driver.modifiers = {};
  driver.tapButton("tangent");
  const Sketch& sketch = driver.settled();
  EXPECT_NEAR(cross(tangentAt(sketch.shape(id), 0), tangentAt(sketch.shape(top), 0)), 0, 1e-9);
  EXPECT_LT(distanceTo(sketch.shape(top), startOf(sketch.shape(id))), 1e-9);
}

}  // namespace
}  // namespace inkcad::testing
