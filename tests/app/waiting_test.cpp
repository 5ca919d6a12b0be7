#include <gtest/gtest-spi.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QTest>

#include "app/files/endings.h"
#include "core/edit/erase.h"
#include "tests/support/photos.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

/// What a person does while the worker is behind, or has failed.
class UnscaledWaiting : public WindowTest {
 protected:
  QWidget* cancel() { return driver.window().findChild<QWidget*>("cancel"); }
};

TEST_F(UnscaledWaiting, CancellingAPictureKeepsWhatWasDoneMeanwhile) {
  driver.draw(Pen, line(330));
  driver.settled();
  QGuiApplication::clipboard()->setImage(sheetWith(bracketStrokes()));
  driver.trigger("paste");
  driver.draw(Pen, strokeAround({100, 100}, 40));
  driver.drag(Eraser, {30, 345}, {40, 300});
  driver.document().cancel();
  EXPECT_FALSE(cancel()->isVisible());
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
  EXPECT_EQ(countOf(driver.settled(), Kind::Circle), 1);
  EXPECT_EQ(driver.document().drawing().picture.jpeg, nullptr);
}

TEST_F(UnscaledWaiting, CancellingALongInkFileKeepsWhatWasDrawnMeanwhile) {
  std::vector<Stroke> strokes;
  strokes.reserve(40);
  for (int i = 0; i < 40; ++i) strokes.push_back(line(30.0 * i));
  write("long.ndjson", inkFileOf(strokes));
  ASSERT_TRUE(driver.window().files().open(toPath(path("long.ndjson"))));
  driver.draw(Pen, strokeAround({300, 100}, 40));
  EXPECT_TRUE(cancel()->isVisible());
  driver.document().cancel();
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
  EXPECT_EQ(countOf(driver.settled(), Kind::Circle), 1);
}

TEST_F(UnscaledWaiting, ASizeTypedAtOnceGoesToTheCurveJustDrawn) {
  driver.draw(Pen, line(100));
  driver.settled();
  driver.draw(Pen, strokeAround({100, -100}, 40));
  ASSERT_TRUE(driver.document().busy());
  driver.type("12");
  EXPECT_EQ(countOf(driver.settled(), ConstraintType::Length), 0);
  EXPECT_NEAR(circleOf(driver.settled().shape(2)).radius, 6, 1e-9);
}

TEST_F(UnscaledWaiting, OnlyAnErrorIsARefusalAndAnythingElseFailsTheTest) {
  const auto throwing = [](const auto& thrown) { return [=](const Drawing&) -> Edited { throw thrown; }; };
  driver.document().edit(throwing(Error("No.")));
  EXPECT_EQ(driver.textOf("notice"), "No.");
  EXPECT_EQ(driver.message(), "");
  EXPECT_NONFATAL_FAILURE(driver.document().edit(throwing(std::out_of_range("an edit's slip"))), "slip");
  EXPECT_TRUE(driver.message().contains("fault in InkCAD"));
  driver.document().addTask(
      [](const Networks&, const auto&) -> Edit { throw std::out_of_range("a task's slip"); });
  EXPECT_NONFATAL_FAILURE(driver.settled(), "slip");
  driver.document().addStroke({line(0)});
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
}

TEST(UnscaledWorker, GoesOnAfterAJobThatThrows) {
  Worker worker;
  bool ran = false;
  worker.enqueue([]() -> Worker::Result { throw Error("no"); });
  worker.enqueue([&] { return [&] { ran = true; }; });
  EXPECT_TRUE(QTest::qWaitFor([&] { return ran; }, 20'000));
}

TEST(UnscaledWorker, WithoutWeightsStrokesStayInkAndEditsTakeEffect) {
  const QTemporaryDir empty;
  Document document(toPath(empty.path()));
  int failures = 0;
  QObject::connect(&document, &Document::failed, [&] { ++failures; });
  document.reset({rectangleSketch(40, 20)});
  for (const double x : {100, 200}) {
    document.requestPreview({strokeAround({x, 0}, 30)});
    document.addStroke({strokeAround({x, 0}, 30)});
  }
  document.edit([](const Drawing& drawing) { return erase(drawing.sketch, {{{1}}}); });
  ASSERT_TRUE(QTest::qWaitFor([&] { return !document.busy(); }, 20'000));
  EXPECT_EQ(document.sketch().primitiveCount(), 3);
  EXPECT_EQ(document.drawing().ink.size(), 2);
  EXPECT_EQ(failures, 1);
}

}  // namespace
}  // namespace inkcad::testing
