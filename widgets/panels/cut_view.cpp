#include "widgets/panels/cut_view.h"

#include <QPainterPath>

#include "widgets/paint/geometry.h"

namespace inkcad {

using Topic = Finding::Topic;

CutView::CutView(const Drawing& drawing, QWidget* parent) : QWidget(parent), report_(drawing) {
  for (const KeptStroke& stroke : drawing.ink.all()) {
    if (stroke.primitives.empty()) looseInk_.push_back(*stroke.samples);
  }
  setMinimumSize(520, 420);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CutView::setOptions(const CutOptions& options) {
  report_.setOptions(options);
  update();
}

QColor CutView::colourOf(Topic topic) const {
  const Theme& theme = Theme::of(palette());
  const QColor green(0x1f9d55);
  return std::array{theme.defined,  green,       green,      theme.fault,    QColor(0xc04bd6),
                    theme.selected, theme.fault, theme.free, theme.quietText}
      .at(static_cast<size_t>(topic));
}

void CutView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::of(palette());
  Viewport viewport;
  const Sketch& sketch = report_.drawing().sketch;
  const Regions& regions = report_.regions();
  const std::optional<CutJob>& job = report_.job();
  Bounds bounds = sketch.bounds();
  if (job && !job->contours.empty()) bounds.add(job->bounds());
  bounds.add(boundsOf(looseInk_));
  viewport.fit(bounds, QSizeF(size()) * 1.2);
  viewport.pan(-QPointF(width(), height()) * 0.1);
  QPainter painter(this);
  painter.fillRect(rect(), theme.paper);
  painter.setRenderHint(QPainter::Antialiasing);

  const auto add = [&](QPainterPath& path, const std::vector<Shape>& shapes) {
    QPolygonF points;
    for (const Shape& shape : shapes) points << flattened(viewport, shape);
    path.addPolygon(points);
  };
  QPainterPath material;
  for (const std::vector<HalfEdge>& outline : regions.outlines()) add(material, regions.shapesAlong(outline));
  painter.fillPath(material, theme.glyphBackground);
  const QColor grey = faded(colourOf(Topic::LeftOut), 0.6F);
  painter.setPen(dashedPen(job && !job->construction.empty() ? theme.defined : grey, 1));
  for (const Primitive& primitive : sketch.primitives()) {
    if (!isCut(primitive) || !job) paintShape(painter, viewport, primitive.shape);
  }
  painter.setPen(roundPen(grey, 1));
  for (const Stroke& stroke : looseInk_) paintInk(painter, viewport, stroke);
  painter.setPen(roundPen(faded(colourOf(Topic::Unsized), 0.4F), 5));
  for (const Id id : report_.unsized()) paintShape(painter, viewport, sketch.shape(id));
  painter.setPen(roundPen(colourOf(Topic::Overlap), 5));
  for (const Shape& overlap : report_.faults().overlaps) paintShape(painter, viewport, overlap);
  QPainterPath paths;
  for (const Contour& contour : job ? job->contours : std::vector<Contour>{}) add(paths, contour.shapes);
  painter.strokePath(paths, roundPen(theme.defined, 1.2));
  QPainterPath shared;
  for (HalfEdge half = 0; half < 2 * regions.edges().size(); half += 2) {
    if (regions.isShared(half)) add(shared, regions.shapesAlong({&half, 1}));
  }
  painter.strokePath(shared, roundPen(colourOf(Topic::SharedEdge), 2));
  for (const Finding& finding : report_.findings()) {
    painter.setPen(roundPen(colourOf(finding.topic), 2));
    for (const Vec2 place : finding.places) painter.drawEllipse(viewport.toScreen(place), 7, 7);
  }
  if (const std::optional<KerfError>& refusal = report_.refusal()) {
    painter.setPen(roundPen(theme.fault, 3));
    painter.drawEllipse(viewport.toScreen(refusal->at), 14, 14);
  }
}

}  // namespace inkcad
