#include "widgets/marks/dropped.h"

#include "widgets/marks/glyph.h"
#include "widgets/paint/geometry.h"
#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

// Pixels.
constexpr double kSide = 21;
constexpr double kStandOff = 22;

/// The first free place on rings around the point. It must be seen, so failing that it covers something.
QRectF boxNear(QPointF at, QSizeF size, const Occupancy& occupancy) {
  for (const double ring : {1, 2}) {
    for (int i = 0; i < 8; ++i) {
      const Vec2 way = heading(i * kPi / 4) * (ring * kStandOff);
      const QRectF box = boxAround(at + QPointF(way.x, -way.y), size);
      if (occupancy.hasRoom(box) && !occupancy.coversCurve(box)) return box;
    }
  }
  return boxAround(at, size);
}

}  // namespace

void paintDropped(QPainter& painter, const Sketch& sketch, const Frame& frame, Occupancy occupancy,
                  std::span<const Constraint> dropped, const Theme& theme) {
  for (const Constraint& constraint : dropped) {
    const QString value = isDimension(constraint.type) ? valueText(constraint, frame.unit) : QString();
    const QSizeF size(std::max(kSide, painter.fontMetrics().horizontalAdvance(value) + 8.0), kSide);
    for (const Ref ref : constraint.refs) {
      if (!sketch.contains(ref)) continue;
      const Vec2 at =
          sketch.role(ref) == Role::Point ? sketch.position(ref) : pointAt(sketch.shape(ref.primitive), 0.5);
      const QRectF box = boxNear(frame.viewport.toScreen(at), size, occupancy);
      occupancy.addBox(box);
      if (value.isEmpty()) {
        paintGlyph(painter, box, constraint.type, theme.ink, theme.paper);
      } else {
        painter.fillRect(box, theme.paper);
        painter.setPen(theme.ink);
        painter.drawText(box, Qt::AlignCenter, value);
      }
      painter.setPen(roundPen(theme.fault, 1.5));
      painter.drawRoundedRect(box, 3, 3);
      painter.drawLine(box.topLeft() + QPointF(1, 1), box.bottomRight() - QPointF(1, 1));
      // Both ends of a join are in one place, and a size has one label.
      if (isJoin(constraint) || !value.isEmpty()) break;
    }
  }
}

}  // namespace inkcad
