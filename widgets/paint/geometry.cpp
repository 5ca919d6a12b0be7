#include "widgets/paint/geometry.h"

#include <map>

#include "core/cut/loose_ends.h"
#include "core/geometry/spline_edits.h"
#include "widgets/paint/stamp.h"
#include "widgets/paint/thin_lines.h"

namespace inkcad {
namespace {

/// Enough straight steps to stay within a tenth of a pixel.
int stepsFor(const Shape& shape, double pixel) {
  if (const auto* spline = std::get_if<Spline>(&shape)) {
    const auto spans = static_cast<double>(spline->cubics().size());
    return static_cast<int>(
        std::clamp(2.5 * std::sqrt(spans * spline->length() / pixel), 4 * spans, 4000.0 + 4 * spans));
  }
  if (!isRound(shape)) return 1;
  const double radius = circleOf(shape).radius;
  return static_cast<int>(std::clamp(lengthOf(shape) / std::sqrt(0.8 * radius * pixel), 8.0, 2000.0));
}

void paintPolyline(QPainter& painter, const QPolygonF& points) {
  if (auto* image = dynamic_cast<QImage*>(painter.device());
      image != nullptr && painter.pen().widthF() <= 2) {
    drawThinLines(*image, points, painter.pen());
    return;
  }
  // Qt would stroke all of a long line to repaint a few pixels of it.
  const QRectF clip = painter.clipBoundingRect().adjusted(-4, -4, 4, 4);
  for (qsizetype from = 0, to = 1; to <= points.size(); ++to) {
    if (to < points.size() &&
        (!painter.hasClipping() ||
         clip.intersects(QRectF(points[to - 1], points[to]).normalized().adjusted(-1, -1, 1, 1))))
      continue;
    if (to - from > 1) painter.drawPolyline(&points[from], static_cast<int>(to - from));
    from = to;
  }
}

/// Centres, ends and a spline's points.
void paintPoints(QPainter& painter, const Viewport& viewport, const Theme& theme, const Sketch& sketch,
                 const std::vector<std::pair<const Primitive*, QColor>>& primitives) {
  const auto dotOf = [&](const QPen& rim, const QColor& filling) {
    return Stamp(painter, 8, [&](QPainter& on) {
      on.setPen(rim);
      on.setBrush(filling);
      on.drawEllipse(QPointF(), 3, 3);
    });
  };
  const Stamp openEnd = dotOf(QPen(theme.fault, 1.5), theme.paper);
  const Stamp centre(painter, 7, [&](QPainter& on) {
    on.setPen(QPen(theme.construction, 1));
    on.drawLines({QLineF(-3, 0, 3, 0), QLineF(0, -3, 0, 3)});
  });
  const Stamp splinePoint(painter, 7, [&](QPainter& on) {
    on.setPen(QPen(theme.free, 1));
    on.setBrush(theme.paper);
    on.drawRect(QRectF(-3, -3, 6, 6));
  });
  std::map<QRgb, Stamp> joints;
  const std::vector<Ref> loose = looseEnds(sketch);
  for (const auto& [primitive, colour] : primitives) {
    const Shape& shape = primitive->shape;
    if (isRound(shape)) centre.put(painter, viewport.toScreen(circleOf(shape).center));
    if (const auto* spline = std::get_if<Spline>(&shape)) {
      for (const Vec2 p : innerPointsOf(*spline)) splinePoint.put(painter, viewport.toScreen(p));
    }
    if (!hasEnds(shape)) continue;
    if (!joints.contains(colour.rgba())) joints.emplace(colour.rgba(), dotOf(Qt::NoPen, colour));
    for (const Part end : {Part::Start, Part::End}) {
      const bool open = std::ranges::binary_search(loose, Ref{primitive->id, end});
      (open ? openEnd : joints.at(colour.rgba())).put(painter, viewport.toScreen(positionOf(shape, end)));
    }
  }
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
  points.reserve(steps + 1);
  if (!isRound(curve)) {
    for (int i = 0; i <= steps; ++i)
      points << viewport.toScreen(pointAt(curve, static_cast<double>(i) / steps));
    return points;
  }
  // One sine serves a whole round.
  const Vec2 centre = circleOf(curve).center;
  const Vec2 turn = heading((hasEnds(curve) ? std::get<Arc>(curve).sweep() : kTau) / steps);
  for (Vec2 spoke = startOf(curve) - centre; points.size() <= steps;
       spoke = spoke * turn.x + leftOf(spoke) * turn.y)
    points << viewport.toScreen(centre + spoke);
  return points;
}

void paintShape(QPainter& painter, const Viewport& viewport, const Shape& shape) {
  if (kindOf(shape) == Kind::Point) {
    painter.drawEllipse(viewport.toScreen(startOf(shape)), 1.5, 1.5);
  } else {
    paintPolyline(painter, flattened(viewport, shape));
  }
}

void paintInk(QPainter& painter, const Viewport& viewport, const Stroke& stroke) {
  QPolygonF points;
  for (const InkSample& sample : stroke) points << viewport.toScreen(sample.at);
  painter.drawPoint(points.front());
  paintPolyline(painter, points);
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
  std::vector<std::pair<const Primitive*, QColor>> marked;
  for (const Primitive& primitive : sketch.primitives()) {
    const Bounds bounds = boundsOf(primitive.shape);
    if (bounds.gapTo(view) != Vec2{}) continue;
    const bool dashed = primitive.construction && kindOf(primitive.shape) != Kind::Point;
    const QColor colour = colourOf(primitive);
    if (dashed || painter.pen().color() != colour || painter.pen().widthF() != 2)
      painter.setPen(dashed ? dashedPen(colour, 1.3) : roundPen(colour, 2));
    paintShape(painter, viewport, primitive.shape);
    if (bounds.longSide() >= kSmallestMarked * viewport.pixel()) marked.emplace_back(&primitive, colour);
  }

  paintPoints(painter, viewport, theme, sketch, marked);
}

}  // namespace inkcad
