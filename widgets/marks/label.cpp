#include "widgets/marks/label.h"

#include <QFontMetricsF>

#include "core/sketch/dimension.h"
#include "widgets/paint/geometry.h"
#include "widgets/paint/numbers.h"

namespace inkcad {
namespace {

using enum ConstraintType;

// Pixels.
constexpr double kArrowLength = 9;
constexpr double kArrowHalfWidth = 2.6;
constexpr double kExtensionGap = 4;
constexpr double kOvershoot = 5;
constexpr QPointF kPadding(5, 2);

QString textOf(const Constraint& dimension, Unit unit) {
  QString text = valueText(dimension, unit);
  if (dimension.type == Radius) text.prepend(u'R');
  if (dimension.type == Diameter) text.prepend(u'Ø');
  if (dimension.type == Angle) text.append(u'°');
  return dimension.driven ? QString(u'(' + text + u')') : text;
}

void addExtension(Label& label, Vec2 from, Vec2 to, double pixel) {
  if (distance(from, to) < 2 * kExtensionGap * pixel) return;
  const Vec2 way = unit(to - from) * pixel;
  label.lines.emplace_back(Line{from + way * kExtensionGap, to + way * kOvershoot});
}

void drawLinear(Label& label, const Span& span, Vec2 place, double pixel) {
  const double from = dot(span.from - place, span.along);
  const double to = dot(span.to - place, span.along);
  const auto at = [&](double offset) { return place + span.along * offset; };
  // Where the text or the span leaves no room, the arrows point in from outside.
  const double room = std::abs(to - from) / pixel - (from * to < 0 ? label.box.width() : 0);
  const bool outside = room < 2.5 * kArrowLength;
  const double tail = outside ? 1.8 * kArrowLength * pixel : 0;
  label.lines.emplace_back(
      Line{at(std::min({from - tail, to - tail, 0.0})), at(std::max({from + tail, to + tail, 0.0}))});
  const Vec2 way = span.along * ((to > from) != outside ? 1 : -1);
  label.arrows = {{at(from), -way}, {at(to), way}};
  addExtension(label, span.from, at(from), pixel);
  addExtension(label, span.to, at(to), pixel);
}

void drawRadial(Label& label, const Shape& round, Vec2 place, double pixel) {
  const Circle circle = circleOf(round);
  const Vec2 out = unit(place - circle.center);
  const Vec2 rim = circle.center + out * circle.radius;
  const bool inside = distance(place, circle.center) < circle.radius;
  const Vec2 far = label.dimension.type == Diameter ? circle.center - out * circle.radius : circle.center;
  label.lines.emplace_back(inside ? Line{far, rim} : Line{rim, place});
  label.arrows = {{rim, inside ? out : -out}};
  if (inside && label.dimension.type == Diameter) label.arrows.emplace_back(far, -out);
  const Vec2 nearest = pointAt(round, nearestParameter(round, rim));
  if (distance(nearest, rim) > kExtensionGap * pixel) {
    label.lines.emplace_back(
        arcAround(circle, angleOf(nearest - circle.center), angleBetween(nearest - circle.center, out)));
  }
}

void drawAngular(Label& label, const Sketch& sketch, Vec2 place, double pixel) {
  const Sector sector = sectorOf(sketch, label.dimension);
  const double radius = std::max(distance(place, sector.apex), pixel);
  const double half = std::max(std::abs(sector.turn()) / 2, 1e-4);
  const Vec2 middle = rotated(sector.first, sector.turn() / 2);
  const double aside = angleBetween(middle, place - sector.apex);
  const double from = std::min(-half, aside);
  label.lines.emplace_back(
      arcAround({sector.apex, radius}, angleOf(middle) + from, std::max(half, aside) - from));
  for (size_t i = 0; i < 2; ++i) {
    const Vec2 arm = i == 0 ? sector.first : sector.second;
    const Vec2 tip = sector.apex + arm * radius;
    label.arrows.emplace_back(tip, leftOf(arm) * (cross(middle, arm) > 0 ? 1 : -1));
    const Shape& line = sketch.shape(label.dimension.refs[i].primitive);
    addExtension(label, pointAt(line, nearestParameter(line, tip)), tip, pixel);
  }
}

}  // namespace

Label labelAt(const Sketch& sketch, const Constraint& dimension, Vec2 place, const Frame& frame) {
  Label label{dimension, textOf(dimension, frame.unit)};
  const QFontMetricsF font(frame.font);
  // Digits need no shaping, which would take far longer.
  double width = 0;
  for (const QChar letter : std::as_const(label.text)) width += font.horizontalAdvance(letter);
  label.box = boxAround(frame.viewport.toScreen(place),
                        {std::ceil(width) + 2 * kPadding.x(), std::ceil(font.height()) + 2 * kPadding.y()});
  const double pixel = frame.viewport.pixel();
  if (dimension.type == Angle) {
    drawAngular(label, sketch, place, pixel);
  } else if (dimension.type == Radius || dimension.type == Diameter) {
    drawRadial(label, sketch.shape(dimension.refs[0].primitive), place, pixel);
  } else {
    drawLinear(label, spanOf(sketch, dimension, place), place, pixel);
  }
  return label;
}

void paintLabel(QPainter& painter, const Label& label, const Viewport& viewport, const QColor& colour,
                const QColor& background) {
  painter.setPen(QPen(faded(colour, 0.75F), 1));
  for (const Shape& line : label.lines) paintShape(painter, viewport, line);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  for (const auto& [tip, way] : label.arrows) {
    const Vec2 base = tip - way * (kArrowLength * viewport.pixel());
    const Vec2 side = leftOf(way) * (kArrowHalfWidth * viewport.pixel());
    painter.drawConvexPolygon(
        QPolygonF{viewport.toScreen(tip), viewport.toScreen(base + side), viewport.toScreen(base - side)});
  }
  painter.setBrush(Qt::NoBrush);
  painter.fillRect(label.box.toRect(), background);
  painter.setPen(colour);
  painter.drawText(label.box.topLeft() + QPointF(kPadding.x(), kPadding.y() + painter.fontMetrics().ascent()),
                   label.text);
}

}  // namespace inkcad
