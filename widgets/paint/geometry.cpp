#include "widgets/paint/geometry.h"

#include <set>

namespace inkcad {
namespace {

/// Enough straight steps to stay within a tenth of a pixel.
int stepsFor(const Shape& shape, double pixel) {
  if (!isRound(shape)) return 1;
  const double radius = circleOf(shape).radius;
  return static_cast<int>(std::clamp(lengthOf(shape) / std::sqrt(0.8 * radius * pixel), 8.0, 2000.0));
}

std::set<Ref> tiedPoints(const Sketch& sketch) {
  std::set<Ref> tied;
  for (const Constraint& constraint : sketch.constraints()) {
    const bool ties = constraint.type == ConstraintType::Coincident ||
                      constraint.type == ConstraintType::Quadrant ||
                      (constraint.type == ConstraintType::Midpoint && constraint.refs.size() == 2);
    if (ties) tied.insert(constraint.refs.begin(), constraint.refs.end());
  }
  return tied;
}

void paintCentre(QPainter& painter, QPointF at) {
  constexpr double kArm = 3;
  painter.drawLine(at - QPointF(kArm, 0), at + QPointF(kArm, 0));
  painter.drawLine(at - QPointF(0, kArm), at + QPointF(0, kArm));
}

}  // namespace

QPen roundPen(const QColor& colour, double width) {
  return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPen dashedPen(const QColor& colour, double width) {
  QPen pen = roundPen(colour, width);
  pen.setDashPattern({6, 4});
  return pen;
}

QPolygonF flattened(const Viewport& viewport, const Shape& curve) {
  const int steps = stepsFor(curve, viewport.pixel());
  QPolygonF points;
  for (int i = 0; i <= steps; ++i)
    points << viewport.toScreen(pointAt(curve, static_cast<double>(i) / steps));
  return points;
}

void paintShape(QPainter& painter, const Viewport& viewport, const Shape& shape) {
  if (kindOf(shape) == Kind::Point) {
    painter.drawEllipse(viewport.toScreen(startOf(shape)), 1.5, 1.5);
  } else {
    painter.drawPolyline(flattened(viewport, shape));
  }
}

void paintInk(QPainter& painter, const Viewport& viewport, const Stroke& stroke) {
  QPolygonF points;
  for (const InkSample& sample : stroke) points << viewport.toScreen(sample.at);
  painter.drawPoint(points.front());
  painter.drawPolyline(points);
}

void paintSketch(QPainter& painter, const Frame& frame, const Theme& theme, const Sketch& sketch,
                 const std::unordered_set<Id>& defined) {
  constexpr double kSmallestMarked = 12;  // Pixels; marks would hide anything smaller.
  const Viewport& viewport = frame.viewport;
  const Bounds view = viewport.visible(frame.size);
  const auto colourOf = [&](const Primitive& primitive) {
    return faded(defined.contains(primitive.id) ? theme.defined : theme.free,
                 primitive.construction ? 0.65F : 1);
  };
  painter.setPen(QPen(theme.quietText, 1.2));
  painter.drawEllipse(viewport.toScreen({}), 4, 4);
  std::vector<const Primitive*> marked;
  for (const Primitive& primitive : sketch.primitives()) {
    const Bounds bounds = boundsOf(primitive.shape);
    if (bounds.gapTo(view) != Vec2{}) continue;
    const bool dashed = primitive.construction && kindOf(primitive.shape) != Kind::Point;
    painter.setPen(dashed ? dashedPen(colourOf(primitive), 1.3) : roundPen(colourOf(primitive), 2));
    paintShape(painter, viewport, primitive.shape);
    if (bounds.longSide() >= kSmallestMarked * viewport.pixel()) marked.push_back(&primitive);
  }

  const std::set<Ref> tied = tiedPoints(sketch);
  for (const Primitive* primitive : marked) {
    painter.setPen(QPen(theme.construction, 1));
    if (isRound(primitive->shape)) paintCentre(painter, viewport.toScreen(circleOf(primitive->shape).center));
    if (!hasEnds(primitive->shape)) continue;
    for (const Part end : {Part::Start, Part::End}) {
      const bool open = !primitive->construction && !tied.contains({primitive->id, end});
      painter.setPen(open ? QPen(theme.fault, 1.5) : QPen(Qt::NoPen));
      painter.setBrush(open ? theme.paper : colourOf(*primitive));
      painter.drawEllipse(viewport.toScreen(positionOf(primitive->shape, end)), 3, 3);
    }
  }
  painter.setBrush(Qt::NoBrush);
}

}  // namespace inkcad
