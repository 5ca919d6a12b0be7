#include "app/files/pictures.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QLoggingCategory>
#include <QtEndian>
#include <boost/crc.hpp>
#include <format>
#include <mutex>

#include "app/files/endings.h"
#include "core/error.h"
#include "core/sketch/units.h"

namespace inkcad {
namespace {

constexpr int kLongestRead = 4200;  // Pixels.
constexpr int kLongestKept = 1800;
constexpr int kKeptQuality = 75;
constexpr double kInch = millimetresIn(Unit::Inch);
constexpr double kCoarsestScan = 150;  // Dots an inch. Screens and programs say 72, 96 or 144.

/// What the decoders have to say reaches people as one message of ours, or does not concern them.
void prepareDecoders() {
  QImageReader::setAllocationLimit(static_cast<int>(8 * kMostPixels >> 20));
  static const QLoggingCategory::CategoryFilter kUsual = QLoggingCategory::installFilter(nullptr);
  QLoggingCategory::installFilter([](QLoggingCategory* category) {
    kUsual(category);
    const QByteArrayView name = category->categoryName();
    if (name.startsWith("qt.gui.imageio") || name.startsWith("qt.imageformats") || name == "qt.gui.icc") {
      for (const QtMsgType type : {QtInfoMsg, QtWarningMsg, QtCriticalMsg}) category->setEnabled(type, false);
    }
  });
}

/// These two decoders fill in what is missing, and half a part would pass for a whole one.
bool isCutShort(const QByteArray& format, QByteArrayView bytes) {
  if (format == "bmp") return bytes.size() < 6 || bytes.size() < qFromLittleEndian<quint32>(bytes.data() + 2);
  if (format != "jpeg") return false;
  // The headers are stepped over, since a thumbnail in them has an end of its own.
  qsizetype at = 2;
  while (at + 4 <= bytes.size() && bytes[at + 1] != '\xDA' && bytes[at] == '\xFF') {
    at += bytes[at + 1] == '\xFF' ? 1 : 2 + qFromBigEndian<quint16>(bytes.data() + at + 2);
  }
  return bytes.indexOf("\xFF\xD9", at) < 0;
}

/// libpng prints its own complaint about these, and Qt cannot be told to stop it.
bool isBrokenPng(QByteArrayView bytes) {
  constexpr qsizetype kFrame = 12;  // A chunk's length, name and checksum.
  for (bytes = bytes.mid(8); bytes.size() >= kFrame;) {
    const qsizetype length = qFromBigEndian<quint32>(bytes.data());
    if (length > bytes.size() - kFrame) return true;
    const QByteArrayView chunk = bytes.sliced(4, 4 + length);
    if (chunk.startsWith("IEND")) return false;
    boost::crc_32_type checksum;
    checksum.process_block(chunk.begin(), chunk.end());
    // A chunk whose name starts with a small letter can be done without.
    if (chunk.front() < 'a' && checksum() != qFromBigEndian<quint32>(chunk.end())) return true;
    bytes = bytes.sliced(kFrame + length);
  }
  return true;
}

/// Cameras write a resolution too, which means nothing. Qt does not read Exif, but its entries for the focal
/// length and the exposure time are the same eight bytes in every format, and scanners write neither.
bool isFromCamera(QByteArrayView bytes) {
  return std::ranges::any_of(
      std::array{"920a000500000001", "0a92050001000000", "829a000500000001", "9a82050001000000"},
      [&](const char* entry) { return bytes.contains(QByteArray::fromHex(entry)); });
}

DecodedPicture asScan(const QImage& image, double pixel) {
  const auto dotsPerInch = [](int dotsPerMetre) { return dotsPerMetre * kInch / 1000; };
  const double across = dotsPerInch(image.dotsPerMeterX());
  const double down = dotsPerInch(image.dotsPerMeterY());
  const double coarser = std::min(across, down);
  if (std::round(coarser) < kCoarsestScan) return {image, pixel};
  // A scanner may step more finely than its sensor sees.
  const QSize square = QSizeF(image.width() * coarser / across, image.height() * coarser / down).toSize();
  return {image.scaled(square.expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation), pixel,
          coarser};
}

Bitmap bitmapOf(const QImage& image) {
  const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
  return {rgba.width(), rgba.height(), {rgba.constBits(), rgba.constBits() + rgba.sizeInBytes()}};
}

Underlay underlayOf(const Bitmap& page, double scale) {
  QImage image(page.values.data(), page.width, page.height, page.width, QImage::Format_Grayscale8);
  if (std::max(page.width, page.height) > kLongestKept) {
    image = image.scaled(kLongestKept, kLongestKept, Qt::KeepAspectRatio, Qt::SmoothTransformation)
                .convertToFormat(QImage::Format_Grayscale8);
  }
  QBuffer jpeg;
  image.save(&jpeg, "JPEG", kKeptQuality);
  return {std::make_shared<const std::string>(jpeg.data().toBase64().toStdString()),
          {{0, -page.height * scale}, {page.width * scale, 0}}};
}

}  // namespace

bool isPictureFile(const std::filesystem::path& file) {
  const auto fits = [&](const char* ending) { return hasEnding(file, ending); };
  return std::ranges::any_of(kPictureEndings, fits) ||
         std::ranges::any_of(std::array{".heic", ".heif", ".pdf"}, fits);
}

// Qt's reader tells the size before it decodes, and can decode a JPEG smaller.
DecodedPicture decodePicture(const std::filesystem::path& file) {
  static std::once_flag prepared;
  std::call_once(prepared, prepareDecoders);
  const auto failure = [&](const std::string& cause) { return Error(file.string() + ": " + cause); };
  QFile source(toQString(file));
  if (!source.open(QIODevice::ReadOnly))
    throw failure("cannot be read: " + source.errorString().toStdString());
  const QByteArrayView bytes(source.map(0, source.size()), source.size());
  if (bytes.startsWith("%PDF"))
    throw failure(
        "is a PDF. Export the page from it as PNG or JPEG, or have the scanner save in one of those");
  if (bytes.mid(4, 4) == "ftyp") {
    throw failure(
        "is a HEIC or AVIF picture. Export it as JPEG; on an iPhone, Settings > Camera > Formats > Most "
        "Compatible saves new photos that way");
  }

  QImageReader reader(&source);
  reader.setAutoTransform(true);
  const QByteArray format = reader.format();
  if (reader.canRead() && !QByteArrayList{"png", "jpeg", "webp", "tiff", "bmp"}.contains(format)) {
    throw failure(std::format("is {}, and only PNG, JPEG, WebP, TIFF and BMP can be read",
                              format.toUpper().toStdString()));
  }
  if (isCutShort(format, bytes)) throw failure("the picture is cut short");
  if (format == "png" && isBrokenPng(bytes)) throw failure("the picture is damaged or cut short");
  const QSize size = reader.size();
  if (qint64{size.width()} * size.height() > kMostPixels)
    throw failure(std::format("has more than {} million pixels", kMostPixels / 1'000'000));
  const double pixel = std::ceil(std::max({1, size.width(), size.height()}) / double{kLongestRead});
  if (pixel > 1) reader.setScaledSize((size / pixel).expandedTo({1, 1}));
  const QImage image = reader.read();
  if (image.isNull()) throw failure("cannot be read as a picture: " + reader.errorString().toStdString());
  return isFromCamera(bytes) ? DecodedPicture{image, pixel} : asScan(image, pixel);
}

std::optional<PictureDrawing> drawingOf(const Networks& networks, const DecodedPicture& picture,
                                        const PictureOptions& options, const Progress& progress) {
  const std::optional reading =
      readPicture(networks, bitmapOf(picture.image),
                  options.asDrawn ? Framing::AsDrawn : Framing::SheetSetStraight, progress);
  if (!reading) return {};
  const double dotsPerInch = options.scale || reading->slanted ? 0 : picture.dotsPerInch.value_or(0);
  const double scale = picture.pixel * (dotsPerInch > 0 ? kInch / dotsPerInch : options.scale.value_or(1));
  PictureDrawing read{{.sketch = reading->sketch(), .picture = underlayOf(reading->page, scale)}};
  read.drawing.sketch.transform(scale);
  if (dotsPerInch > 0 && read.drawing.sketch.primitiveCount() > 0) {
    read.drawing.trueSize = true;
    read.remark = std::format("The scan is read at its true size, from its {:.0f} dpi.", dotsPerInch);
  }
  return read;
}

}  // namespace inkcad
