#include "widgets/paint/grid.h"

#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

/// The finest of 1, 2, 5, 10, 20... that leaves room for a number between lines.
double coarseStep(double pixel) {
  constexpr double kLeastPixels = 70;
  const double decade = std::pow(10, std::floor(std::log10(kLeastPixels * pixel)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * decade >= kLeastPixels * pixel) return multiple * decade;
  }
  return 10 * decade;
}

std::vector<double> multiplesBetween(double low, double high, double step) {
  std::vector<double> values;
  for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i) {
    values.push_back(static_cast<double>(i) * step);
  }
  return values;
}

}  // namespace

void paintGrid(QImage& image, const Frame& frame, const Theme& theme) {
  const Viewport& viewport = frame.viewport;
  const QSizeF size = frame.size;
  const double unit = millimetresIn(frame.unit);
  const Bounds visible = viewport.visible(size);
  const double coarse = coarseStep(viewport.pixel() / unit) * unit;
  const auto columnAt = [&](double x) { return viewport.toScreen({x, 0}).x(); };
  const auto rowAt = [&](double y) { return viewport.toScreen({0, y}).y(); };

  // The last step is so long that only the axes are multiples of it.
  const std::array steps{coarse / 5, coarse, 1e15};
  const std::array colours{theme.paper.rgb(), theme.fineGrid.rgb(), theme.coarseGrid.rgb(), theme.axis.rgb()};
  const auto ranksAlong = [&](int count, double low, double high, const auto& placeOf) {
    std::vector<size_t> ranks(count);
    for (size_t i = 0; i < steps.size(); ++i) {
      for (const double value : multiplesBetween(low, high, steps[i]))
        ranks[std::clamp(static_cast<int>(placeOf(value) * image.devicePixelRatio()), 0, count - 1)] = i + 1;
    }
    return ranks;
  };
  const std::vector<size_t> columns = ranksAlong(image.width(), visible.min.x, visible.max.x, columnAt);
  const std::vector<size_t> rows = ranksAlong(image.height(), visible.min.y, visible.max.y, rowAt);
  // There are only four different rows of pixels, and copying them is far faster than drawing lines.
  std::array<std::vector<QRgb>, colours.size()> patterns;
  for (size_t rank = 0; rank < patterns.size(); ++rank) {
    for (const size_t column : columns) patterns[rank].push_back(colours[std::max(rank, column)]);
  }
  for (int y = 0; y < image.height(); ++y)
    std::ranges::copy(patterns[rows[y]], reinterpret_cast<QRgb*>(image.scanLine(y)));

  QPainter painter(&image);
  painter.setFont(frame.font);
  constexpr double kCorner = 34;  // Kept clear for the unit.
  const auto label = [&](double value) { return numberText(value / unit, 6); };
  painter.setPen(theme.quietText);
  painter.drawText(QPointF(4, size.height() - 5), unitText(frame.unit));
  for (const double x : multiplesBetween(visible.min.x + kCorner * viewport.pixel(), visible.max.x, coarse)) {
    painter.drawText(QPointF(columnAt(x) + 3, size.height() - 5), label(x));
  }
  for (const double y : multiplesBetween(visible.min.y + kCorner * viewport.pixel(), visible.max.y, coarse)) {
    painter.drawText(QPointF(4, rowAt(y) - 3), label(y));
  }
}

}  // namespace inkcad
