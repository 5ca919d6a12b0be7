#include "widgets/paint/geometry.h"

#include <set>

#include "widgets/paint/colours.h"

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

void paintShape(QPainter& painter, const Viewport& viewport, const Shape& shape) {
  if (kindOf(shape) == Kind::Point) {
    painter.drawEllipse(viewport.toScreen(startOf(shape)), 1.5, 1.5);
    return;
  }
  const int steps = stepsFor(shape, viewport.pixel());
  QPolygonF points;
  for (int i = 0; i <= steps; ++i) {
    points << viewport.toScreen(pointAt(shape, static_cast<double>(i) / steps));
  }
  painter.drawPolyline(points);
}

void paintInk(QPainter& painter, const Viewport& viewport, const Stroke& stroke) {
  QPolygonF points;
  for (const InkSample& sample : stroke) points << viewport.toScreen(sample.at);
  painter.drawPoint(points.front());
  painter.drawPolyline(points);
}

void paintSketch(QPainter& painter, const Viewport& viewport, QSizeF size, const Sketch& sketch) {
  constexpr double kSmallestMarked = 12;  // Pixels; marks would hide anything smaller.
  const Bounds view = viewport.visible(size);
  std::vector<const Primitive*> marked;
  QPen dashed = roundPen(colours::kConstruction, 1.3);
  dashed.setDashPattern({6, 4});
  for (const Primitive& primitive : sketch.primitives()) {
    const Bounds bounds = boundsOf(primitive.shape);
    if (bounds.gapTo(view) != Vec2{}) continue;
    painter.setPen(primitive.construction ? dashed : roundPen(colours::kGeometry, 2));
    paintShape(painter, viewport, primitive.shape);
    if (bounds.longSide() >= kSmallestMarked * viewport.pixel()) marked.push_back(&primitive);
  }

  const std::set<Ref> tied = tiedPoints(sketch);
  for (const Primitive* primitive : marked) {
    painter.setPen(QPen(colours::kConstruction, 1));
    if (isRound(primitive->shape)) paintCentre(painter, viewport.toScreen(circleOf(primitive->shape).center));
    if (!hasEnds(primitive->shape)) continue;
    for (const Part end : {Part::Start, Part::End}) {
      const bool open = !primitive->construction && !tied.contains({primitive->id, end});
      painter.setPen(open ? QPen(colours::kOpenEnd, 1.5) : QPen(Qt::NoPen));
      painter.setBrush(open ? colours::kPaper
                            : (primitive->construction ? colours::kConstruction : colours::kGeometry));
      painter.drawEllipse(viewport.toScreen(positionOf(primitive->shape, end)), 3, 3);
    }
  }
  painter.setBrush(Qt::NoBrush);
}

}  // namespace inkcad
