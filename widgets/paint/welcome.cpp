#include "widgets/paint/welcome.h"

#include <QCoreApplication>
#include <QPainterPath>

#include "widgets/paint/geometry.h"

namespace inkcad {
namespace {

constexpr double kPitch = 220;
constexpr QRectF kPlate(-55, -32, 110, 64);

QPolygonF wobbly(const QPainterPath& path) {
  QPolygonF points;
  for (int i = 0; i < 118; ++i) {
    const QPointF p = path.pointAtPercent(i / 120.0);
    points << p + QPointF(1.6 * std::sin(p.y() / 9 + i / 30.0), 1.8 * std::sin(p.x() / 16 + i / 25.0));
  }
  return points;
}

}  // namespace

void paintWelcome(QPainter& painter, const QRectF& canvas, const Theme& theme) {
  const auto tr = [](const char* text) { return QCoreApplication::translate("Welcome", text); };
  const std::array captions{tr("1. Draw roughly,\nwith a pen or the mouse"),
                            tr("2. Write a size beside an edge,\nor tap the edge and type it"),
                            tr("3. Export\nfor the laser cutter")};
  QPainterPath plate;
  plate.addRoundedRect(kPlate, 12, 12);
  QPainterPath hole;
  hole.addEllipse(QPointF(-22, 0), 12, 12);
  painter.save();
  painter.translate(canvas.center().x() - kPitch, canvas.height() * 0.27);
  for (size_t step = 0; step < captions.size(); ++step, painter.translate(kPitch, 0)) {
    painter.setPen(
        roundPen(std::array{theme.quietText, theme.free, theme.fault}.at(step), step == 2 ? 1 : 1.8));
    for (const QPainterPath& path : {plate, hole}) {
      if (step == 0) {
        painter.drawPolyline(wobbly(path));
      } else {
        painter.drawPath(path);
      }
    }
    painter.setPen(theme.quietText);
    if (step == 1) {
      painter.drawLines(
          QList<QLineF>{{-55, -48, -20, -48}, {20, -48, 55, -48}, {-55, -53, -55, -30}, {55, -53, 55, -30}});
      painter.drawText(QRectF(-20, -60, 40, 24), Qt::AlignCenter, QStringLiteral("120"));
    }
    painter.drawText(QRectF(-kPitch / 2, 46, kPitch, 60), Qt::AlignHCenter, captions[step]);
  }
  painter.restore();
  painter.setPen(theme.quietText);
  painter.drawText(
      canvas.adjusted(0, canvas.height() * 0.64, 0, 0), Qt::AlignHCenter,
      tr("Scribble to erase. Dashes make construction lines.\nFile > Examples has finished parts."));
}

}  // namespace inkcad
