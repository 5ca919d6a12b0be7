#include "app/files/pictures.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QtEndian>
#include <format>
#include <mutex>

#include "app/files/endings.h"
#include "core/error.h"

namespace inkcad {
namespace {

constexpr int kLongestRead = 4200;  // Pixels.
constexpr int kLongestKept = 1800;
constexpr int kKeptQuality = 75;

/// The decoder fills in what is missing of a JPEG with grey, and half a part would pass for a whole one.
bool isCutShort(const std::filesystem::path& jpeg) {
  QFile file(toQString(jpeg));
  const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  // The headers are stepped over, since a thumbnail in them has an end of its own.
  qsizetype at = 2;
  while (at + 4 <= bytes.size() && bytes[at + 1] != '\xDA' && bytes[at] == '\xFF') {
    at += bytes[at + 1] == '\xFF' ? 1 : 2 + qFromBigEndian<quint16>(bytes.constData() + at + 2);
  }
  return bytes.indexOf("\xFF\xD9", at) < 0;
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
  return std::ranges::any_of(std::array{".png", ".jpg", ".jpeg"},
                             [&](const char* ending) { return hasEnding(file, ending); });
}

// Qt's reader tells the size before it decodes, and can decode a JPEG smaller.
DecodedPicture decodePicture(const std::filesystem::path& file) {
  static std::once_flag limited;
  std::call_once(limited, QImageReader::setAllocationLimit, static_cast<int>(8 * kMostPixels >> 20));
  QImageReader reader(toQString(file));
  reader.setDecideFormatFromContent(true);
  reader.setAutoTransform(true);
  if (reader.canRead() && reader.format() != "png" && reader.format() != "jpeg") {
    throw Error(std::format("{}: is {}, and only PNG and JPEG can be read", file.string(),
                            reader.format().toUpper().toStdString()));
  }
  if (reader.format() == "jpeg" && isCutShort(file))
    throw Error(file.string() + ": the picture is cut short");
  const QSize size = reader.size();
  if (qint64{size.width()} * size.height() > kMostPixels) {
    throw Error(std::format("{}: has more than {} million pixels", file.string(), kMostPixels / 1'000'000));
  }
  const double pixel = std::ceil(std::max({1, size.width(), size.height()}) / double{kLongestRead});
  if (pixel > 1) reader.setScaledSize((size / pixel).expandedTo({1, 1}));
  const QImage image = reader.read();
  if (image.isNull())
    throw Error(std::format("{}: cannot be read as a picture: {}", file.string(),
                            reader.errorString().toStdString()));
  return {image, pixel};
}

std::optional<Drawing> drawingOf(const Networks& networks, const QImage& image, double scale,
                                 const Progress& progress) {
  const std::optional reading = readPicture(networks, bitmapOf(image), progress);
  if (!reading) return {};
  Drawing drawing{.sketch = reading->sketch, .picture = underlayOf(reading->page, scale)};
  drawing.sketch.transform(scale);
  return drawing;
}

}  // namespace inkcad
