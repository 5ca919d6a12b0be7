#include "tests/support/window.h"

#include <gtest/gtest.h>

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <fstream>

#include "app/files/endings.h"
#include "app/window/file_actions.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

class Window : public ::testing::Test {
 protected:
  Stroke line(double y) const { return strokeThrough({{{-200, y}}, {{150, y}}}); }
  QString path(const char* name) const { return folder.filePath(name); }

  std::string contentOf(const char* name) const {
    std::ifstream file(toPath(path(name)));
    return {std::istreambuf_iterator<char>(file), {}};
  }

  /// Pixels from the origin, as the driver takes them.
  Vec2 placeOf(QPointF onCanvas) {
    return driver.canvas().viewport().toSketch(onCanvas) / driver.canvas().viewport().pixel();
  }

  QTemporaryDir folder;
  WindowDriver driver{weightsFolder()};
};

TEST_F(Window, MouseAndPenExportWhatConvertGives) {
  std::vector<Stroke> strokes = bracketStrokes();
  std::ranges::copy(dashesAlong(Line{{-180, 100}, {-180, -150}}, 6), std::back_inserter(strokes));
  strokes.push_back(dabAt({0, -150}));
  for (size_t i = 0; i < strokes.size(); ++i) driver.draw(i % 2 == 0 ? Pen : Mouse, strokes[i]);
  driver.writeTo("save", path("window.json"));
  driver.writeTo("export", path("window"));
  EXPECT_EQ(driver.settled().primitiveCount(), 11);

  std::ofstream(toPath(path("ink.ndjson"))) << inkFileOf(strokes);
  const QString scale = QString::number(driver.canvas().viewport().pixel());
  for (const char* output : {"convert.json", "convert.dxf"}) {
    ASSERT_EQ(QProcess::execute(INKCAD_PROGRAM,
                                {"convert", path("ink.ndjson"), "--scale", scale, "-o", path(output)}),
              0);
  }
  const Sketch drawn = parseSketch(contentOf("window.json"));
  const Sketch converted = parseSketch(contentOf("convert.json"));
  ASSERT_EQ(drawn.primitiveCount(), converted.primitiveCount());
  EXPECT_TRUE(std::ranges::equal(drawn.constraints(), converted.constraints()));
  for (const Primitive& primitive : drawn.primitives()) {
    EXPECT_LT(shapeGap(primitive.shape, converted.shape(primitive.id)), 1e-6);
  }
  EXPECT_EQ(std::ranges::count(contentOf("window.dxf"), '\n'),
            std::ranges::count(contentOf("convert.dxf"), '\n'));
}

TEST_F(Window, InkShowsAtOnceAndAPreviewFollowsBeforePenUp) {
  const Stroke stroke = strokeThrough({{{-200, 100}}, {{-200, -100}}, {{100, -100}}});
  const QImage blank = driver.canvas().grab().toImage();
  driver.press(Pen, stroke);
  const QPoint middle =
      (driver.canvas().viewport().toScreen(stroke[20].at * driver.canvas().viewport().pixel()) *
       blank.devicePixelRatio())
          .toPoint();
  EXPECT_LT(driver.canvas().grab().toImage().pixelColor(middle).lightness(),
            blank.pixelColor(middle).lightness() - 50);
  EXPECT_TRUE(QTest::qWaitFor([&] { return driver.canvas().preview().size() == 2; }, 60'000));
  EXPECT_EQ(driver.document().sketch().primitiveCount(), 0);
  driver.send(Pen, stroke.back().at, Qt::NoButton);
  EXPECT_EQ(driver.settled().primitiveCount(), 2);
  EXPECT_TRUE(driver.canvas().preview().empty());
}

TEST_F(Window, FastStrokesAreAllKeptInOrderAndUndoneOneByOne) {
  for (int i = 0; i < 10; ++i) driver.draw(Pen, line(50.0 * i - 250));
  EXPECT_EQ(driver.document().unreadInk().size(), 10);
  const Sketch all = driver.settled();
  ASSERT_EQ(all.primitiveCount(), 10);
  EXPECT_TRUE(
      std::ranges::is_sorted(all.primitives(), {}, [](const Primitive& p) { return startOf(p.shape).y; }));
  for (size_t left = 10; left-- > 0;) {
    driver.trigger("undo");
    EXPECT_EQ(driver.settled().primitiveCount(), left);
  }
  for (int i = 0; i < 10; ++i) driver.trigger("redo");
  EXPECT_EQ(driver.settled(), all);
}

TEST_F(Window, UndoWhileTheWorkerIsBusyTakesBackOnlyTheLastStroke) {
  driver.draw(Pen, line(0));
  driver.trigger("undo");
  driver.draw(Pen, strokeAround({0, 150}, 40));
  driver.draw(Pen, line(-100));
  driver.trigger("undo");
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
  EXPECT_EQ(countOf(driver.settled(), Kind::Circle), 1);
  driver.trigger("redo");
  EXPECT_EQ(driver.settled().primitiveCount(), 2);
}

TEST_F(Window, TapAndDeleteRemoveAPrimitiveWithItsConstraints) {
  driver.draw(Mouse, strokeThrough(rectangle({}, 300, 200), Closure::Closed));
  const Sketch whole = driver.settled();
  driver.tap(Mouse, {40, 100});
  ASSERT_EQ(driver.canvas().selection().primitives.size(), 1);
  driver.trigger("delete");
  EXPECT_EQ(driver.settled().primitiveCount(), 3);
  EXPECT_EQ(countOf(driver.settled(), ConstraintType::Coincident), 2);
  EXPECT_TRUE(driver.canvas().selection().empty());
  driver.trigger("undo");
  EXPECT_EQ(driver.settled(), whole);
}

TEST_F(Window, GlyphsDoNotOverlapAndCanBeDeleted) {
  for (const Stroke& stroke : bracketStrokes()) driver.draw(Pen, stroke);
  const size_t constraints = driver.settled().constraintCount();
  const std::vector<Glyph> glyphs = driver.canvas().glyphs();
  ASSERT_GE(glyphs.size(), 10);
  for (const Glyph& glyph : glyphs) {
    EXPECT_EQ(
        std::ranges::count_if(glyphs, [&](const Glyph& other) { return other.box.intersects(glyph.box); }),
        1);
  }
  driver.tap(Pen, placeOf(glyphs[0].box.center()));
  driver.trigger("delete");
  EXPECT_EQ(driver.settled().constraintCount(), constraints - 1);
  EXPECT_EQ(driver.settled().findConstraint(glyphs[0].constraint), nullptr);
}

TEST_F(Window, APenTapRepeatedAsMouseEventsCountsOnce) {
  driver.draw(Pen, line(0));
  driver.settled();
  driver.tap(Pen, {60, 0});
  driver.send(Mouse, {60, 0}, Qt::LeftButton);
  driver.send(Mouse, {60, 0}, Qt::NoButton);
  EXPECT_EQ(driver.canvas().selection().primitives.size(), 1) << "a second tap would have deselected it";
  EXPECT_FALSE(QCoreApplication::testAttribute(Qt::AA_CompressHighFrequencyEvents));
}

TEST_F(Window, AStrokeWhosePenUpIsLostIsStillRead) {
  driver.press(Pen, line(0));
  driver.draw(Mouse, line(100));
  driver.send(Pen, {}, Qt::NoButton);
  EXPECT_EQ(driver.settled().primitiveCount(), 2);
}

TEST_F(Window, TheEraserEndErasesAndThePenDrawsAgain) {
  driver.draw(Pen, line(0));
  driver.draw(Pen, line(100));
  driver.settled();
  driver.draw(Eraser, strokeThrough({{{0, 30}}, {{10, -30}}}));
  driver.draw(Pen, strokeAround({0, -150}, 40));
  EXPECT_EQ(countOf(driver.settled(), Kind::Line), 1);
  EXPECT_EQ(countOf(driver.settled(), Kind::Circle), 1);
}

TEST_F(Window, PanningAndZoomingMoveTheViewAndDrawNothing) {
  const QPointF origin = driver.canvas().viewport().toScreen({});
  driver.send(Mouse, {0, 0}, Qt::RightButton);
  driver.send(Mouse, {30, 20}, Qt::RightButton);
  driver.send(Mouse, {0, 0}, Qt::NoButton);
  EXPECT_EQ(driver.canvas().viewport().toScreen({}), origin + QPointF(30, -20));

  const QPointF at(200, 150);
  const Viewport before = driver.canvas().viewport();
  QWheelEvent wheel(at, at, {}, {0, 240}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&driver.canvas(), &wheel);
  EXPECT_LT(driver.canvas().viewport().pixel(), before.pixel());
  EXPECT_LT(distance(driver.canvas().viewport().toSketch(at), before.toSketch(at)), 1e-9);
  EXPECT_FALSE(driver.document().canUndo());
}

TEST_F(Window, ClosingAsksUntilTheWorkIsSaved) {
  driver.draw(Pen, line(0));
  driver.writeTo("export", path("part.dxf"));
  answerNextDialog(
      [](QWidget& dialog) { static_cast<QMessageBox&>(dialog).button(QMessageBox::Cancel)->click(); });
  EXPECT_FALSE(driver.window().close());
  driver.writeTo("save", path("Maß übrig"));
  const size_t constraints = driver.settled().constraintCount();
  driver.trigger("new");
  EXPECT_EQ(driver.settled().primitiveCount(), 0);
  driver.window().files().open(toPath(path("Maß übrig.json")));
  EXPECT_EQ(driver.settled().constraintCount(), constraints);
  EXPECT_TRUE(driver.window().close());
}

TEST_F(Window, AFileThatCannotBeOpenedLeavesTheSketchAlone) {
  driver.draw(Pen, line(0));
  const Sketch before = driver.settled();
  std::ofstream(toPath(path("cut.json"))) << R"({"primitives": [)";
  driver.window().files().open(toPath(path("cut.json")));
  EXPECT_TRUE(driver.message().contains("cut.json"));
  EXPECT_EQ(driver.settled(), before);
}

TEST(WindowWithoutWeights, SaysSoAndKeepsTheInk) {
  const QTemporaryDir empty;
  WindowDriver driver(toPath(empty.path()));
  driver.draw(Pen, strokeAround({}, 50));
  driver.settled();
  EXPECT_TRUE(driver.message().contains("primitive.safetensors"));
  EXPECT_EQ(driver.document().unreadInk().size(), 1);
}

}  // namespace
}  // namespace inkcad::testing

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
