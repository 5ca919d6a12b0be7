#include "tests/support/window.h"

#include <gtest/gtest.h>

#include <QApplication>
#include <QProcess>
#include <QTest>

#include "app/files/endings.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

using Window = WindowTest;

/// Line by line. Numbers may differ by what the canvas's pixels round away.
void expectSameDxf(const std::string& first, const std::string& second) {
  const QStringList ours = QString::fromStdString(first).split(u'\n');
  const QStringList theirs = QString::fromStdString(second).split(u'\n');
  ASSERT_TRUE(ours.contains("LWPOLYLINE") && ours.contains("CIRCLE"));
  ASSERT_EQ(ours.size(), theirs.size());
  for (qsizetype i = 0; i < ours.size(); ++i) {
    if (ours[i] == theirs[i]) continue;
    std::array<bool, 2> numbers{};
    EXPECT_NEAR(ours[i].toDouble(&numbers.at(0)), theirs[i].toDouble(&numbers.at(1)), 1e-6)
        << "line " << i + 1;
    EXPECT_TRUE(numbers[0] && numbers[1]) << ours[i].toStdString() << " against " << theirs[i].toStdString();
  }
}

TEST_F(Window, MouseAndPenExportWhatConvertGives) {
  std::vector<Stroke> strokes = bracketStrokes();
  std::ranges::copy(dashesAlong(Line{{-180, 100}, {-180, -150}}, 6), std::back_inserter(strokes));
  strokes.push_back(dabAt({0, -150}));
  for (size_t i = 0; i < strokes.size(); ++i) driver.draw(i % 2 == 0 ? Pen : Mouse, strokes[i]);
  driver.writeTo("export-json", path("window.json"));
  driver.writeTo("export", path("window"));
  EXPECT_EQ(driver.settled().primitiveCount(), 11);

  write("ink.ndjson", inkFileOf(strokes));
  const QString scale = QString::number(driver.stage().viewport().pixel());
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
  expectSameDxf(contentOf("window.dxf"), contentOf("convert.dxf"));
}

TEST_F(Window, InkShowsAtOnceAndAPreviewFollowsBeforePenUp) {
  const Stroke stroke = strokeThrough({{{-200, 100}}, {{-200, -100}}, {{100, -100}}});
  const QImage blank = driver.canvas().grab().toImage();
  driver.press(Pen, stroke);
  const QPoint middle =
      (driver.stage().viewport().toScreen(stroke[20].at * driver.stage().viewport().pixel()) *
       blank.devicePixelRatio())
          .toPoint();
  EXPECT_LT(driver.canvas().grab().toImage().pixelColor(middle).lightness(),
            blank.pixelColor(middle).lightness() - 50);
  EXPECT_TRUE(QTest::qWaitFor([&] { return driver.stage().preview().size() == 2; }, 60'000));
  EXPECT_EQ(driver.document().sketch().primitiveCount(), 0);
  driver.send(Pen, stroke.back().at, Qt::NoButton);
  EXPECT_EQ(driver.settled().primitiveCount(), 2);
  EXPECT_TRUE(driver.stage().preview().empty());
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
  ASSERT_EQ(driver.stage().selection().refs.size(), 1);
  driver.trigger("delete");
  EXPECT_EQ(driver.settled().primitiveCount(), 3);
  EXPECT_EQ(countOf(driver.settled(), ConstraintType::Coincident), 2);
  EXPECT_TRUE(driver.stage().selection().empty());
  driver.trigger("undo");
  EXPECT_EQ(driver.settled(), whole);
}

TEST_F(Window, GlyphsDoNotOverlapAndCanBeDeleted) {
  for (const Stroke& stroke : bracketStrokes()) driver.draw(Pen, stroke);
  const size_t constraints = driver.settled().constraintCount();
  const std::vector<Glyph> glyphs = driver.stage().marks().glyphs;
  ASSERT_GE(glyphs.size(), 10);
  for (const Glyph& glyph : glyphs) {
    EXPECT_EQ(
        std::ranges::count_if(glyphs, [&](const Glyph& other) { return other.box.intersects(glyph.box); }),
        1);
  }
  driver.tap(Pen, driver.placeOf(glyphs[0].box.center()));
  driver.trigger("delete");
  EXPECT_EQ(driver.settled().constraintCount(), constraints - 1);
  EXPECT_EQ(driver.settled().findConstraint(glyphs[0].constraint), nullptr);
}

TEST_F(Window, HoveringAGlyphLightsUpItsGeometry) {
  driver.draw(Pen, line(100));
  const QPoint onLine =
      (driver.stage().viewport().toScreen(pointAt(driver.settled().shape(1), 0.2)) + QPointF(0, 2)).toPoint();
  const auto colour = [&] { return driver.canvas().grab({onLine, QSize(1, 1)}).toImage().pixelColor(0, 0); };
  const QColor plain = colour();
  driver.send(Pen, driver.placeOf(driver.stage().marks().glyphs.at(0).box.center()), Qt::NoButton);
  EXPECT_LT(colour().blue(), plain.blue() - 30);
  EXPECT_EQ(driver.textOf("hint"), "horizontal, inferred");
}

TEST_F(Window, GlyphsThinOutWhenCrowded) {
  for (const Stroke& stroke : bracketStrokes()) driver.draw(Pen, stroke);
  driver.settled();
  const size_t roomy = driver.stage().marks().glyphs.size();
  driver.canvas().zoomBy(0.05);
  EXPECT_LT(driver.stage().marks().glyphs.size(), roomy / 2);
}

TEST_F(Window, GeometryIsBlueUntilItIsDefinedInBothThemes) {
  drawBox();
  const Id edge = driver.curveAt({40, 130});
  const auto colour = [&] {
    driver.degreesOfFreedom();
    const QImage image = driver.canvas().grab().toImage();
    return image.pixelColor((driver.stage().viewport().toScreen(pointAt(driver.settled().shape(edge), 0.2)) *
                                 image.devicePixelRatio() -
                             QPointF(0.5, 0.5))
                                .toPoint());
  };
  EXPECT_GT(colour().blue(), colour().red() + 100);
  EXPECT_EQ(driver.textOf("freedom"), "4 degrees of freedom");
  driver.tapButton("define");
  EXPECT_LT(colour().lightness(), 30);
  EXPECT_EQ(driver.textOf("freedom"), "Fully defined");
  driver.trigger("dark");
  QCoreApplication::processEvents();
  EXPECT_GT(colour().lightness(), 225);
}

TEST_F(Window, EveryCommandHasAShortcutOfItsOwn) {
  QSet<QKeySequence> taken;
  for (const QAction* action : driver.window().findChildren<QAction*>(QRegularExpression("^[a-z-]+$"))) {
    EXPECT_FALSE(action->shortcuts().empty()) << action->objectName().toStdString();
    for (const QKeySequence& keys : action->shortcuts()) {
      EXPECT_FALSE(taken.contains(keys)) << keys.toString().toStdString();
      taken.insert(keys);
    }
  }
  driver.pressKey(Qt::Key_D);
  EXPECT_EQ(driver.canvas().tool(), Tool::Size);
  driver.pressKey(Qt::Key_Escape);
  EXPECT_EQ(driver.canvas().tool(), Tool::Draw);
}

TEST(WindowWithoutWeights, SaysSoAndKeepsTheInk) {
  const QTemporaryDir empty;
  WindowDriver driver(toPath(empty.path()));
  driver.draw(Pen, strokeAround({}, 50));
  driver.settled();
  EXPECT_TRUE(driver.message().contains("primitive.safetensors"));
  EXPECT_EQ(driver.document().allWork().ink.size(), 1);
}

}  // namespace
}  // namespace inkcad::testing
