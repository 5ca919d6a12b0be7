#include "app/files/pictures.h"

#include <QBuffer>
#include <QClipboard>
#include <QFile>
#include <QGuiApplication>
#include <QPainter>
#include <QProcess>

#include "app/files/endings.h"
#include "core/cut/faults.h"
#include "core/solver/solver.h"
#include "tests/support/photos.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum Paper::Ruling;

Sketch read(const QImage& image) {
  return drawingOf(shippedNetworks(), {image}).value_or(PictureDrawing{}).drawing.sketch;
}

void expectPlateWithHole(const Sketch& sketch, Vec2 size, double radius) {
  ASSERT_TRUE(countOf(sketch, Kind::Line) == 4 && countOf(sketch, Kind::Circle) == 1) << sketch;
  EXPECT_EQ(sketch.primitiveCount(), 5);
  EXPECT_LT(distance(sketch.bounds().size(), size), 3) << sketch;
  for (const Primitive& primitive : sketch.primitives())
    EXPECT_TRUE(isLine(primitive.shape) || std::abs(circleOf(primitive.shape).radius - radius) < 1.5)
        << sketch;
}

/// A plate of 700 by 420 with a hole of radius 60.
QImage plateIn(const QPen& platePen, const QBrush& plate, const QPen& holePen, const QBrush& hole) {
  QImage image(1100, 760, QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(platePen);
  painter.setBrush(plate);
  painter.drawRect(190, 160, 700, 420);
  painter.setPen(holePen);
  painter.setBrush(hole);
  painter.drawEllipse(QPoint(700, 330), 60, 60);
  return image;
}

void expectBracket(const Sketch& sketch) {
  EXPECT_EQ(countOf(sketch, Kind::Line), 6) << sketch;
  EXPECT_EQ(countOf(sketch, Kind::Arc), 1);
  EXPECT_EQ(countOf(sketch, Kind::Circle), 2);
  EXPECT_EQ(sketch.primitiveCount(), 9);
  EXPECT_TRUE(isSolved(sketch) && faultsOf(sketch).openEnds.empty());
  EXPECT_NEAR(sketch.bounds().size().x / sketch.bounds().size().y, 500.0 / 440, 0.03);
}

TEST(UnscaledPictures, AScanGivesThePartAtItsPixels) {
  const Sketch sketch = read(sheetWith(bracketStrokes()));
  expectBracket(sketch);
  EXPECT_LT(distance(sketch.bounds().center(), {1050, -750}), 8);
}

TEST(UnscaledPictures, PenPaperAndLightMakeNoDifference) {
  const std::initializer_list<std::pair<const char*, Paper>> papers{
      {"pencil", {QColor(165, 165, 170), 3}},
      {"marker", {Qt::black, 14}},
      {"blue on ruled", {QColor(30, 40, 130), 4, Lines}},
      {"red on ruled", {QColor(200, 30, 30), 4, Lines}},
      {"pencil on squares", {QColor(100, 100, 100), 4, Squares}}};
  for (const auto& [name, paper] : papers) {
    SCOPED_TRACE(name);
    expectBracket(read(photoOf(sheetWith(bracketStrokes(), paper))));
  }
}

TEST(UnscaledPictures, TransparentAndDarkGroundsAreRead) {
  for (const Paper& paper : {Paper{.background = Qt::transparent},
                             {.pen = Qt::white, .background = Qt::transparent},
                             {.pen = Qt::white, .background = Qt::darkGreen}}) {
    expectBracket(read(sheetWith(bracketStrokes(), paper)));
  }
}

TEST(UnscaledPictures, DashesThatCrossAnOutlineAreOneConstructionLine) {
  std::vector<Stroke> strokes = dashesAlong(Line{{-320, 0}, {320, 0}}, 14);
  strokes.push_back(strokeThrough(rectangle({}, 480, 300), Closure::Closed));
  const Sketch sketch = read(sheetWith(strokes));
  EXPECT_EQ(sketch.primitiveCount(), 5) << sketch;
  EXPECT_EQ(std::ranges::count_if(sketch.primitives(), &Primitive::construction), 1);
}

TEST(UnscaledPictures, AFreeCurveIsASplineInPenAndInMarker) {
  const Spline blob({{-200, -100}, {-20, -40}, {160, -120}, {200, 80}, {0, 170}, {-210, 100}}, true);
  for (const double width : {4, 14}) {
    const Sketch sketch = read(sheetWith({strokeAlong({{blob}})}, {.penWidth = width}));
    EXPECT_TRUE(sketch.primitiveCount() == 1 && countOf(sketch, Kind::Spline) == 1) << width << sketch;
  }
}

TEST(UnscaledPictures, HundredsOfSmallHolesInALargePlateAreAllFound) {
  // Across a plate of 300, each hole is 3.
  std::vector<Stroke> strokes{strokeThrough(rectangle({}, 1900, 1300), Closure::Closed)};
  for (int i = 0; i < 240; ++i)
    strokes.push_back(strokeAround({i % 20 * 90 - 855.0, std::floor(i / 20.0) * 100 - 550}, 9.5));
  const Sketch sketch = read(sheetWith(strokes, {.penWidth = 2.5}, 1));
  EXPECT_EQ(countOf(sketch, Kind::Circle), 240);
  EXPECT_EQ(sketch.primitiveCount(), 244);
}

TEST(UnscaledPictures, EachFigureIsConstrainedByItself) {
  // Together, these would be given one height and one width.
  const Sketch sketch = read(sheetWith({strokeThrough(rectangle({-230, 0}, 300, 200), Closure::Closed),
                                        strokeThrough(rectangle({230, 2}, 304, 202), Closure::Closed)}));
  ASSERT_EQ(countOf(sketch, Kind::Line), 8) << sketch;
  const auto isLeft = [&](Ref ref) { return boundsOf(sketch.shape(ref.primitive)).center().x < 1050; };
  for (const Constraint& constraint : sketch.constraints())
    EXPECT_TRUE(std::ranges::all_of(constraint.refs, isLeft) ||
                std::ranges::none_of(constraint.refs, isLeft));
}

TEST(UnscaledPictures, FilledShapesAreTracedAlongTheirEdgesAndLinesAlongTheirMiddles) {
  const QPen fine(Qt::black, 3);
  const QPen marker(Qt::black, 28);
  const std::initializer_list<std::pair<const char*, QImage>> pictures{
      {"silhouette", plateIn(Qt::NoPen, QColor(40, 40, 45), Qt::NoPen, Qt::white)},
      {"filled hole", plateIn(fine, Qt::NoBrush, Qt::NoPen, Qt::black)},
      {"marker", plateIn(marker, Qt::NoBrush, marker, Qt::NoBrush)},
      {"two pens", plateIn(fine, Qt::NoBrush, QPen(QColor(175, 175, 175), 2), Qt::NoBrush)}};
  for (const auto& [name, image] : pictures) {
    SCOPED_TRACE(name);
    expectPlateWithHole(read(image), {700, 420}, 60);
  }
}

TEST(UnscaledPictures, AHardShadowAndAScannersDarkEdgeAreNoLinesAndHideNone) {
  QImage image = plateIn(QPen(Qt::black, 3), Qt::NoBrush, QPen(Qt::black, 3), Qt::NoBrush);
  QPainter painter(&image);
  painter.fillRect(560, 0, 540, 760, QColor(0, 0, 0, 170));
  painter.fillRect(0, 0, 7, 760, QColor(50, 50, 50));
  expectPlateWithHole(read(image), {700, 420}, 60);
}

TEST(UnscaledPictures, BlankPaperGivesNothingAndNoiseIsRefused) {
  EXPECT_EQ(read(photoOf(sheetWith({}))).primitiveCount(), 0);
  EXPECT_EQ(read(photoOf(sheetWith({}, {.ruling = Squares}))).primitiveCount(), 0);
  EXPECT_EQ(read(sheetWith({}).scaled(1, 1)).primitiveCount(), 0);
  QImage noise(300, 300, QImage::Format_RGB32);
  Random random(1);
  for (int i = 0; i < 300 * 300; ++i)
    noise.setPixelColor(i % 300, i / 300, random.chance(0.25) ? Qt::black : Qt::white);
  EXPECT_THROW(read(noise.scaled(900, 900)), Error);
}

using UnscaledPictureFiles = WindowTest;

TEST_F(UnscaledPictureFiles, APhoneHeldSidewaysConvertsUprightAndHalfAFileIsRefused) {
  QBuffer jpeg;
  photoOf(sheetWith(bracketStrokes())).transformed(QTransform().rotate(-90)).save(&jpeg, "JPEG", 85);
  // An Exif block that says only: turn a quarter clockwise.
  const QByteArray exif = QByteArray::fromHex(
      "ffe10022457869660000"
      "4d4d002a00000008"
      "0001"
      "011200030000000100060000"
      "00000000");
  QFile file(path("Foto 1.JPG"));
  ASSERT_TRUE(file.open(QIODevice::WriteOnly));
  file.write(QByteArray(jpeg.data()).insert(2, exif));
  file.close();
  ASSERT_EQ(QProcess::execute(INKCAD_PROGRAM, {"convert", file.fileName(), "-o", path("out.json")}), 0);
  expectBracket(parseSketch(contentOf("out.json")));

  ASSERT_TRUE(file.resize(file.size() / 2));
  EXPECT_FALSE(driver.window().files().open(toPath(file.fileName())));
  EXPECT_TRUE(driver.message().contains("Foto 1.JPG: the picture is cut short"));
}

TEST_F(UnscaledPictureFiles, ThePictureStaysUnderItsSketchThroughSizingAndSaving) {
  sheetWith(bracketStrokes()).save(path("scan.png"));
  ASSERT_TRUE(driver.window().files().open(toPath(path("scan.png"))));
  expectBracket(driver.settled());
  const QImage with = driver.canvas().grab().toImage();
  driver.trigger("picture");
  EXPECT_NE(driver.canvas().grab().toImage(), with);

  driver.tap(WindowDriver::Device::Pen, driver.placeOn(driver.curveAt({0, -270})));
  driver.type("100");
  driver.writeTo("save", path("part"));
  driver.trigger("new");
  ASSERT_TRUE(driver.window().files().open(toPath(path("part.inkcad"))));
  EXPECT_NEAR(driver.document().drawing().picture.place.size().x, 210, 3);
  driver.trigger("remove-picture");
  EXPECT_EQ(driver.document().drawing().picture.jpeg, nullptr);
}

TEST_F(UnscaledPictureFiles, APastedPictureIsAddedAndCanBeCancelled) {
  driver.draw(WindowDriver::Device::Pen, line(330));
  driver.settled();
  QGuiApplication::clipboard()->setImage(sheetWith(bracketStrokes()));
  driver.trigger("paste");
  EXPECT_TRUE(driver.window().findChild<QWidget*>("cancel")->isVisible());
  driver.document().cancel();
  EXPECT_FALSE(driver.window().findChild<QWidget*>("cancel")->isVisible());
  EXPECT_EQ(driver.settled().primitiveCount(), 1);
  driver.trigger("paste");
  EXPECT_EQ(driver.settled().primitiveCount(), 10);
  driver.trigger("undo");
  EXPECT_EQ(driver.document().drawing().picture.jpeg, nullptr);
}

}  // namespace
}  // namespace inkcad::testing
