#include "widgets/paint/thin_lines.h"

#include <algorithm>
#include <cmath>

namespace inkcad {
namespace {

/// `share` runs to 256. Red and blue are mixed in one multiplication.
QRgb mixed(QRgb under, QRgb over, QRgb share) {
  const auto mix = [&](QRgb mask) {
    return (((under & mask) * (256 - share) + (over & mask) * share) >> 8U) & mask;
  };
  return 0xFF000000U | mix(0xFF00FFU) | mix(0xFF00U);
}

/// The image, with x along its rows or down its columns.
struct Plane {
  QRgb* pixels;
  QSize size;
  qsizetype alongStep;
  qsizetype acrossStep;
};

struct Nib {
  QRgb colour;
  int opacity;
  double width;
  double dash;
  double period;  ///< 0 for a solid line.
};

/// Each column whose middle the line passes gets a band, so that lines which meet share no pixel.
/// The line must run more along x than across it.
void drawShallow(const Plane plane, QPointF from, QPointF to, const Nib nib, double travelled) {
  const double slope = (to.y() - from.y()) / (to.x() - from.x());
  const double stretch = std::sqrt(1 + slope * slope);
  const auto columnAt = [&](double x) {
    return static_cast<int>(std::clamp(x + 0.5, 0.0, 1.0 * plane.size.width()));
  };
  const auto [first, last] = std::minmax({columnAt(from.x()), columnAt(to.x())});
  const double firstTop = from.y() + slope * (first + 0.5 - from.x()) - nib.width * stretch / 2;
  if (!(std::abs(firstTop) < 2 * (plane.size.width() + plane.size.height()))) return;

  // Heights are in fixed point.
  constexpr int kBits = 16;
  const auto fixed = [](double value) { return static_cast<std::int64_t>(value * (1 << kBits)); };
  const std::int64_t band = fixed(nib.width * stretch);
  const std::int64_t rise = fixed(slope);
  const std::int64_t height = fixed(plane.size.height());
  std::int64_t edge = fixed(firstTop);
  for (int column = first; column < last; ++column, edge += rise) {
    if (nib.period > 0 &&
        std::fmod(travelled + std::abs(column + 0.5 - from.x()) * stretch, nib.period) > nib.dash)
      continue;
    const std::int64_t bottom = std::min(height, edge + band);
    for (std::int64_t top = std::max<std::int64_t>(0, edge); top < bottom;) {
      const std::int64_t row = top >> kBits;
      const std::int64_t next = std::min(bottom, (row + 1) << kBits);
      QRgb& pixel = plane.pixels[column * plane.alongStep + row * plane.acrossStep];
      pixel = mixed(pixel, nib.colour, static_cast<QRgb>((next - top) * nib.opacity >> kBits));
      top = next;
    }
  }
}

}  // namespace

void drawThinLines(QImage& image, const QPolygonF& points, const QPen& pen) {
  const qreal ratio = image.devicePixelRatio();
  Nib nib{pen.color().rgb(), pen.color().alpha() + 1, pen.widthF() * ratio, 0, 0};
  if (pen.style() != Qt::SolidLine) {
    nib.dash = (pen.dashPattern()[0] + 1) * nib.width;
    nib.period = (pen.dashPattern()[0] + pen.dashPattern()[1]) * nib.width;
  }
  auto* pixels = reinterpret_cast<QRgb*>(image.bits());
  const Plane rows{pixels, image.size(), 1, image.bytesPerLine() / 4};
  const Plane columns{pixels, image.size().transposed(), rows.acrossStep, 1};
  double travelled = 0;
  for (qsizetype i = 1; i < points.size(); ++i) {
    const QPointF from = points[i - 1] * ratio;
    const QPointF to = points[i] * ratio;
    const QPointF step = to - from;
    if (std::abs(step.x()) > std::abs(step.y())) {
      drawShallow(rows, from, to, nib, travelled);
    } else if (std::abs(step.y()) > 0) {
      drawShallow(columns, from.transposed(), to.transposed(), nib, travelled);
    }
    travelled += std::sqrt(QPointF::dotProduct(step, step));
  }
}

}  // namespace inkcad
