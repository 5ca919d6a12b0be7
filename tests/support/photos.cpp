#include "tests/support/photos.h"

#include <QPainter>

#include "ml/training/random.h"

namespace inkcad::testing {

QImage sheetWith(const std::vector<Stroke>& strokes, const Paper& paper, double zoom) {
  QImage sheet(2100, 1500, QImage::Format_ARGB32);
  sheet.fill(paper.background);
  QPainter painter(&sheet);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(
      QPen(paper.ruling == Paper::Ruling::Lines ? QColor(130, 170, 225) : QColor(195, 200, 195), 2));
  for (int at = 23; at < sheet.width() && paper.ruling != Paper::Ruling::None;
       at += paper.ruling == Paper::Ruling::Lines ? 60 : 36) {
    painter.drawLine(0, at, sheet.width(), at);
    if (paper.ruling == Paper::Ruling::Squares) painter.drawLine(at, 0, at, sheet.height());
  }
  painter.setPen(QPen(paper.pen, paper.penWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  for (const Stroke& stroke : strokes) {
    QPolygonF points;
    for (const InkSample& sample : stroke)
      points << QRectF(sheet.rect()).center() + QPointF(sample.at.x, -sample.at.y) * zoom;
    painter.drawPolyline(points);
  }
  return sheet;
}

QImage photoOf(const QImage& sheet, QSize size) {
  QImage photo(size, QImage::Format_RGB32);
  photo.fill(QColor(96, 70, 50));
  const double focal = 0.75 * size.width();
  QPainter painter(&photo);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  const auto seen = [&](QPointF p) {
    const Vec2 flat = rotated({p.x() - sheet.width() / 2.0, p.y() - sheet.height() / 2.0}, 0.09);
    const Vec2 pitched = rotated({flat.y, 0}, -0.35);
    const Vec2 yawed = rotated({flat.x, pitched.y}, 0.2);
    return QPointF(size.width(), size.height()) / 2 +
           QPointF(yawed.x, pitched.x) * focal / (yawed.y + 1.12 * sheet.width());
  };
  const QPolygonF corners{
      {0, 0}, QPointF(sheet.width(), 0), QPointF(sheet.width(), sheet.height()), QPointF(0, sheet.height())};
  QTransform slant;
  QTransform::quadToQuad(corners, {seen(corners[0]), seen(corners[1]), seen(corners[2]), seen(corners[3])},
                         slant);
  painter.setTransform(slant);
  painter.drawImage(0, 0, sheet);
  painter.resetTransform();

  QLinearGradient shade(0, 0, size.width(), 0.3 * size.height());
  shade.setStops({{0, QColor(0, 0, 0, 20)},
                  {0.55, QColor(0, 0, 0, 55)},
                  {0.58, QColor(0, 0, 0, 100)},
                  {1, QColor(0, 0, 0, 120)}});
  painter.fillRect(photo.rect(), shade);
  QImage grain(127, 131, QImage::Format_ARGB32);
  Random random(1);
  for (int i = 0; i < grain.width() * grain.height(); ++i)
    grain.setPixel(i % grain.width(), i / grain.width(), qRgba(0, 0, 0, random.integer(0, 18)));
  painter.fillRect(photo.rect(), QBrush(grain));
  return photo;
}

}  // namespace inkcad::testing
