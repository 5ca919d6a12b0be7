#include <QBuffer>
#include <QFile>
#include <QPainter>
#include <QProcess>

#include "app/files/endings.h"
#include "app/files/pictures.h"
#include "tests/support/photos.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

constexpr double kDotsInMillimetre = 200 / 25.4;

/// A plate of 150 by 90 mm on an A4 sheet at 200 dpi. On a dark lid, the sheet lies a little askew.
QImage scanOn(const QColor& lid) {
  QImage scan(1800, 2480, QImage::Format_RGB32);
  scan.fill(lid);
  QPainter painter(&scan);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(900, 1240);
  painter.rotate(lid == Qt::white ? 0 : 1.5);
  painter.scale(kDotsInMillimetre, kDotsInMillimetre);
  painter.fillRect(QRectF(-105, -148.5, 210, 297), Qt::white);
  painter.setPen(QPen(Qt::black, 0.45));
  painter.drawRect(-80, -100, 150, 90);
  painter.end();
  scan.setDotsPerMeterX(qRound(1000 * kDotsInMillimetre));
  scan.setDotsPerMeterY(qRound(1000 * kDotsInMillimetre));
  return scan;
}

QByteArray encoded(const QImage& image, const char* format) {
  QBuffer buffer;
  image.save(&buffer, format, 92);
  return buffer.data();
}

class UnscaledScans : public WindowTest {
 protected:
  /// Leaves what the program said in `said`, and gives an empty sketch if it failed.
  Sketch convert(const char* name, const QByteArray& content, const QStringList& options = {}) {
    QFile file(path(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush());
    QProcess program;
    program.start(INKCAD_PROGRAM, QStringList{"convert", path(name), "-o", path("out.json")} + options);
    program.waitForFinished(-1);
    said = program.readAllStandardError();
    return program.exitCode() == 0 ? parseSketch(contentOf("out.json")) : Sketch();
  }

  static void expectPlate(const Sketch& sketch, double scale) {
    EXPECT_EQ(sketch.primitiveCount(), 4) << sketch;
    EXPECT_NEAR(sketch.bounds().size().x / scale / 150, 1, 0.003);
    EXPECT_NEAR(sketch.bounds().size().y / scale / 90, 1, 0.003);
  }

  QString said;
};

TEST_F(UnscaledScans, HaveTheirTrueSizeWhateverTheLidUnlessAScaleIsGiven) {
  for (const QColor lid : {QColor(Qt::white), QColor(35, 35, 35)}) {
    expectPlate(convert("scan.png", encoded(scanOn(lid), "PNG")), 1);
    EXPECT_TRUE(said.contains("200 dpi")) << said.toStdString();
    expectPlate(convert("scan.png", encoded(scanOn(lid), "PNG"), {"--scale", "1"}), kDotsInMillimetre);
    EXPECT_EQ(said, "");
  }
}

TEST_F(UnscaledScans, OpenAtTrueSizeInTheWindow) {
  scanOn(Qt::white).save(path("scan.tiff"));
  ASSERT_TRUE(driver.window().files().open(toPath(path("scan.tiff"))));
  expectPlate(driver.settled(), 1);
  const Drawing& drawing = driver.document().drawing();
  EXPECT_TRUE(drawing.trueSize);
  EXPECT_NEAR(drawing.picture.place.size().x, 1800 / kDotsInMillimetre, 0.1);
  EXPECT_NEAR(drawing.sketch.bounds().min.x - drawing.picture.place.min.x, 900 / kDotsInMillimetre - 80, 0.3);
  EXPECT_GT(drawing.sketch.bounds().size().x / driver.stage().viewport().pixel(),
            0.5 * driver.canvas().width());
}

TEST_F(UnscaledScans, APhotosResolutionMeansNothing) {
  // An Exif block with one entry, the focal length.
  const QByteArray exif = QByteArray::fromHex(
      "ffe1002a457869660000"
      "4d4d002a00000008"
      "0001"
      "920a0005000000010000001a"
      "00000000"
      "0000000400000001");
  expectPlate(convert("photo.jpg", encoded(scanOn(Qt::white), "JPEG").insert(20, exif)), kDotsInMillimetre);

  QImage slanted = photoOf(sheetWith(bracketStrokes()));
  slanted.setDotsPerMeterX(11811);
  slanted.setDotsPerMeterY(11811);
  EXPECT_GT(convert("edited.jpg", encoded(slanted, "JPEG")).bounds().size().x, 500);
  EXPECT_EQ(said, "");
}

TEST_F(UnscaledScans, AsDrawnLeavesTheSheetWhereItLies) {
  const Sketch sketch =
      convert("scan.png", encoded(scanOn(Qt::black), "PNG"), {"--as-drawn", "--scale", "1"});
  const Vec2 middle = Vec2{900, 1240} + rotated({-5, -55}, radians(1.5)) * kDotsInMillimetre;
  EXPECT_LT(distance(sketch.bounds().center(), {middle.x, -middle.y}), 4) << sketch;
}

TEST_F(UnscaledScans, EveryFormatOpensAndHalfAFileGetsOneMessage) {
  const QImage image = scanOn(Qt::white).scaledToWidth(450, Qt::SmoothTransformation);
  for (const auto& [name, format] : {std::pair{"a.webp", "WEBP"},
                                     {"a.TIF", "TIFF"},
                                     {"a.bmp", "BMP"},
                                     {"a.jfif", "JPEG"},
                                     {"a.png", "PNG"}}) {
    const QByteArray bytes = encoded(image, format);
    EXPECT_EQ(convert(name, bytes).primitiveCount(), 4) << name;
    EXPECT_EQ(convert(name, bytes.first(bytes.size() / 2)).primitiveCount(), 0) << name;
    EXPECT_TRUE(said.count('\n') == 1 && said.contains(name)) << said.toStdString();
  }
}

TEST_F(UnscaledScans, HeicAndPdfGetAdvice) {
  const QByteArray heic = QByteArray::fromHex("00000018") + "ftypheic" + QByteArray(40, '\0');
  for (const char* name : {"IMG_1.HEIC", "renamed.jpg"}) {
    convert(name, heic);
    EXPECT_TRUE(said.contains("HEIC") && said.contains("Export it as JPEG")) << said.toStdString();
  }
  convert("scan.pdf", "%PDF-1.7\n");
  EXPECT_TRUE(said.contains("is a PDF. Export the page")) << said.toStdString();
}

}  // namespace
}  // namespace inkcad::testing
