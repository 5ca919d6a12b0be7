#include <qpa/qwindowsysteminterface.h>

#include <QApplication>
#include <QTest>
#include <QToolBar>

#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;
using Pointer = WindowTest;

TEST_F(Pointer, APenTapRepeatedAsMouseEventsCountsOnce) {
  driver.draw(Pen, line(0));
  driver.settled();
  driver.tap(Pen, {60, 0});
  driver.send(Mouse, {60, 0}, Qt::LeftButton);
  driver.send(Mouse, {60, 0}, Qt::NoButton);
  EXPECT_EQ(driver.stage().selection().refs.size(), 1) << "a second tap would have deselected it";
}

TEST_F(Pointer, NoSampleIsDropped) {
  EXPECT_FALSE(QCoreApplication::testAttribute(Qt::AA_CompressHighFrequencyEvents));
  EXPECT_FALSE(QCoreApplication::testAttribute(Qt::AA_CompressTabletEvents));
  driver.draw(Pen, line(0));
  EXPECT_EQ(driver.document().unreadInk().at(0).size(), line(0).size());
}

TEST_F(Pointer, APenThatNeverReportsProximityOrItsLiftLeavesTheMouseWorking) {
  driver.draw(Pen, line(-100));
  driver.draw(Mouse, line(-50));
  driver.press(Pen, line(0));
  driver.draw(Mouse, line(100));
  driver.send(Pen, {}, Qt::NoButton);
  EXPECT_EQ(driver.settled().primitiveCount(), 4);
}

TEST_F(Pointer, TheEraserEndErasesAndThePenDrawsAgainAlsoInMidStroke) {
  for (const double y : {0, 100, 200}) driver.draw(Pen, line(y));
  driver.settled();
  driver.drag(Eraser, {30, 30}, {40, -30});
  driver.draw(Pen, strokeAround({0, -150}, 40));
  EXPECT_EQ(countOf(driver.settled(), Kind::Line), 2);
  driver.press(Pen, strokeAround({200, -150}, 40));
  driver.press(Eraser, resampled({{{30, 130}}, {{30, 70}}}, 5));
  driver.draw(Pen, strokeAround({-200, -150}, 40));
  EXPECT_EQ(countOf(driver.settled(), Kind::Line), 1);
  EXPECT_EQ(countOf(driver.settled(), Kind::Circle), 3);
}

TEST_F(Pointer, HoverFollowsThePenWhereverTheMouseIs) {
  driver.draw(Pen, line(100));
  driver.settled();
  QCursor::setPos(0, 0);
  driver.send(Pen, driver.placeOn(1), Qt::NoButton);
  EXPECT_EQ(driver.stage().hovered().refs, std::vector<Ref>{{1}});
}

TEST_F(Pointer, AHoveringPenLeavesTheToolbarAndEntersTheCanvas) {
  QWindowSystemInterface::handleEnterEvent(driver.window().windowHandle());
  auto* button =
      driver.window().findChild<QToolBar*>()->widgetForAction(driver.window().findChild<QAction*>("open"));
  driver.send(Pen, driver.placeOf(driver.canvas().mapFromGlobal(button->mapToGlobal(QPointF(9, 9)))),
              Qt::NoButton);
  ASSERT_TRUE(button->underMouse());
  driver.send(Pen, {100, 100}, Qt::NoButton);
  EXPECT_FALSE(button->underMouse()) << "its tooltip would pop up";
  EXPECT_EQ(driver.window().windowHandle()->cursor().shape(), Qt::CrossCursor);

  driver.draw(Pen, strokeAround({-200, 100}, 40));
  driver.settled();
  driver.trigger("select-all");
  driver.trigger("copy");
  driver.send(Pen, {250, -150}, Qt::NoButton);
  driver.trigger("paste");
  EXPECT_LT(distance(driver.placeOf(circleOf(driver.settled().shape(2)).center), {250, -150}), 1);
}

TEST_F(Pointer, AHoveringPenDoesNotEndTheMousesStroke) {
  driver.press(Mouse, line(0));
  driver.send(Pen, {100, 100}, Qt::NoButton);
  EXPECT_FALSE(driver.document().busy());
  driver.send(Mouse, line(0).back().at, Qt::NoButton);
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
}

TEST_F(Pointer, ATouchpadsPinchZoomsAsFarAsTheFingersSpreadAndBack) {
  const auto send = [&](Qt::NativeGestureType type, double value) {
    QNativeGestureEvent event(type, QPointingDevice::primaryPointingDevice(), 2, {200, 150}, {}, {}, value,
                              {});
    QApplication::sendEvent(&driver.canvas(), &event);
  };
  for (int pinch = 0; pinch < 2; ++pinch) {
    const double before = driver.stage().viewport().pixel();
    send(Qt::BeginNativeGesture, 0);
    for (int i = 0; i < 20; ++i) send(Qt::ZoomNativeGesture, 0.1);
    EXPECT_NEAR(before / driver.stage().viewport().pixel(), 3, 1e-9);
    for (int i = 0; i < 5; ++i) send(Qt::ZoomNativeGesture, -0.5);
    EXPECT_NEAR(before / driver.stage().viewport().pixel(), 0.5, 1e-9);
    send(Qt::EndNativeGesture, 0);
  }
}

TEST_F(Pointer, PenAndMouseAgreeToAFractionOfAPixel) {
  const Stroke stroke{{{10.25, 20.75}}, {{90.5, 33.125}, 50}};
  for (const auto device : {Pen, Mouse}) {
    driver.draw(device, stroke);
    const Stroke taken = driver.document().unreadInk().back();
    for (size_t i = 0; i < stroke.size(); ++i)
      EXPECT_LT(distance(driver.placeOf(taken.at(i).at), stroke[i].at), 1e-6);
  }
}

TEST_F(Pointer, PanningAndZoomingMoveTheViewAndDrawNothing) {
  for (const auto device : {Mouse, Pen}) {
    const QPointF origin = driver.stage().viewport().toScreen({});
    driver.send(device, {0, 0}, Qt::RightButton);
    driver.send(device, {30, 20}, Qt::RightButton);
    driver.send(device, {0, 0}, Qt::NoButton);
    EXPECT_EQ(driver.stage().viewport().toScreen({}), origin + QPointF(30, -20));
  }
  const QPointF at(200, 150);
  const Viewport before = driver.stage().viewport();
  QWheelEvent wheel(at, at, {}, {0, 240}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&driver.canvas(), &wheel);
  EXPECT_LT(driver.stage().viewport().pixel(), before.pixel());
  EXPECT_LT(distance(driver.stage().viewport().toSketch(at), before.toSketch(at)), 1e-9);
  EXPECT_FALSE(driver.document().canUndo());
}

TEST_F(Pointer, TwoFingersPanAndPinchAndAPalmDoesNothing) {
  const std::unique_ptr<QPointingDevice> screen(QTest::createTouchDevice());
  QWidget* canvas = &driver.canvas();
  const auto fingers = [&] { return QTest::touchEvent(&driver.window(), screen.get()); };
  const Viewport before = driver.stage().viewport();
  fingers().press(0, {300, 300}, canvas);
  fingers().move(0, {380, 340}, canvas);
  fingers().release(0, {380, 340}, canvas);
  EXPECT_EQ(driver.stage().viewport(), before);
  EXPECT_FALSE(driver.document().canUndo());

  const auto pinch = [&] {
    fingers().press(0, {300, 300}, canvas).press(1, {400, 300}, canvas);
    fingers().move(0, {270, 340}, canvas).move(1, {470, 340}, canvas);
    fingers().release(0, {270, 340}, canvas).release(1, {470, 340}, canvas);
  };
  pinch();
  const Viewport after = driver.stage().viewport();
  EXPECT_NEAR(after.pixel() / before.pixel(), 0.5, 0.01);
  EXPECT_LT(distance(after.toSketch({370, 340}), before.toSketch({350, 300})), 2 * before.pixel());

  driver.press(Pen, line(0));
  pinch();
  driver.send(Pen, line(0).back().at, Qt::NoButton);
  EXPECT_EQ(driver.stage().viewport(), after);
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
}

TEST_F(Pointer, TapsAndSpecksMeanTheSameAtEveryZoom) {
  for (const double zoom : {1.0, 100.0, 1e-4}) {
    driver.canvas().zoomBy(zoom);
    driver.tap(Pen, {100, 100});
    driver.draw(Pen, {{{100, 100}}, {{102, 101}}, {{103, 103}}});
    EXPECT_FALSE(driver.document().canUndo());
    driver.draw(Pen, dabAt({100, 100}));
    EXPECT_EQ(countOf(driver.settled(), Kind::Point), 1);
    driver.trigger("undo");
  }
}

TEST_F(Pointer, HowLongThePenRestsChangesNothing) {
  driver.draw(Pen, line(100));
  Stroke resting;
  for (int i = 0; i < 400; ++i) resting.push_back({driver.placeOn(1) + heading(i) * 0.5, 10.0 * i});
  driver.draw(Pen, resting);
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
  EXPECT_EQ(driver.stage().selection().refs, std::vector<Ref>{{1}});
}

}  // namespace
}  // namespace inkcad::testing
