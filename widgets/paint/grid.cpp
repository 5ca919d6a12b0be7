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

void paintGrid(QPainter& painter, const Frame& frame, const Theme& theme) {
  const Viewport& viewport = frame.viewport;
  const QSizeF size = frame.size;
  const double unit = millimetresIn(frame.unit);
  const Bounds visible = viewport.visible(size);
  const double coarse = coarseStep(viewport.pixel() / unit) * unit;
  const auto columnAt = [&](double x) { return viewport.toScreen({x, 0}).x(); };
  const auto rowAt = [&](double y) { return viewport.toScreen({0, y}).y(); };
  painter.fillRect(frame.rect().adjusted(0, 0, 1, 1), theme.paper);
  painter.setRenderHint(QPainter::Antialiasing, false);
  // The last step is so long that only the axes are multiples of it.
  for (const auto& [step, colour] :
       {std::pair{coarse / 5, theme.fineGrid}, {coarse, theme.coarseGrid}, {1e15, theme.axis}}) {
    painter.setPen(QPen(colour, 0));
    for (const double x : multiplesBetween(visible.min.x, visible.max.x, step)) {
      painter.drawLine(QLineF(columnAt(x), 0, columnAt(x), size.height()));
    }
    for (const double y : multiplesBetween(visible.min.y, visible.max.y, step)) {
      painter.drawLine(QLineF(0, rowAt(y), size.width(), rowAt(y)));
    }
  }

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
