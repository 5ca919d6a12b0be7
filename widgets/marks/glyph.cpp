#include "widgets/marks/glyph.h"

#include "widgets/paint/geometry.h"

namespace inkcad {

QPainterPath symbolOf(ConstraintType type) {
  using enum ConstraintType;
  QPainterPath path;
  const auto line = [&](double x1, double y1, double x2, double y2) {
    path.moveTo(x1, y1);
    path.lineTo(x2, y2);
  };
  const auto ring = [&](double x, double y, double radius) {
    path.addEllipse(QPointF(x, y), radius, radius);
  };
  switch (type) {
    case Coincident:
      line(-5, 4, 5, -4);
      ring(0, 0, 1.8);
      break;
    case Horizontal:
      line(-5, 0, 5, 0);
      break;
    case Vertical:
      line(0, -5, 0, 5);
      break;
    case Parallel:
      line(-4.5, 4.5, 0, -4.5);
      line(0, 4.5, 4.5, -4.5);
      break;
    case Perpendicular:
      line(-5, 4, 5, 4);
      line(0, 4, 0, -5);
      break;
    case Tangent:
      line(-5, -3.5, 5, -3.5);
      ring(0, 0.5, 3.7);
      break;
    case Equal:
      line(-4, -2, 4, -2);
      line(-4, 2, 4, 2);
      break;
    case Concentric:
      ring(0, 0, 5);
      ring(0, 0, 2);
      break;
    case Midpoint:
      line(-5, 0, 5, 0);
      line(-5, -2, -5, 2);
      line(5, -2, 5, 2);
      ring(0, 0, 1.2);
      break;
    case Normal:
      ring(-1.5, 0, 3.5);
      line(-1.5, 0, 5.5, 0);
      break;
    case Offset:
      path.addPolygon({{{-5, 5}, {-5, -5}, {5, -5}}});
      path.addPolygon({{{-1, 5}, {-1, -1}, {5, -1}}});
      break;
    case Quadrant:
      ring(0, 0.5, 4);
      ring(0, -3.5, 1.2);
      break;
    case Symmetric:
      line(0, -5, 0, 5);
      ring(-4, 0, 1);
      ring(4, 0, 1);
      break;
    default:  // Fix, as a ground sign.
      line(0, -5, 0, 0);
      line(-5, 0, 5, 0);
      line(-2.5, 3.5, 2.5, 3.5);
  }
  return path;
}

void paintGlyph(QPainter& painter, const QRectF& box, ConstraintType type, const QColor& colour,
                const QColor& background) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(background);
  painter.drawRoundedRect(box, 3, 3);
  painter.setBrush(Qt::NoBrush);
  painter.setPen(roundPen(colour, 1.2));
  painter.drawPath(symbolOf(type).translated(box.center()));
}

}  // namespace inkcad
