#include "widgets/panels/cut_view.h"

#include <QPainterPath>

#include "widgets/paint/geometry.h"

namespace inkcad {

CutView::CutView(const Drawing& drawing, QWidget* parent)
    : QWidget(parent), sketch_(drawing.sketch), faults_(faultsOf(sketch_)), unsized_(unsizedCurves(sketch_)) {
  for (const KeptStroke& stroke : drawing.ink.all()) {
    if (stroke.primitives.empty()) looseInk_.push_back(*stroke.samples);
  }
  setMinimumSize(520, 420);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CutView::setJob(std::optional<CutJob> job) {
  job_ = std::move(job);
  update();
}

size_t CutView::count(Mark mark) const {
  const size_t uncut = sketch_.primitiveCount() - std::ranges::count_if(sketch_.primitives(), isCut);
  const size_t leftOut = uncut + looseInk_.size() - (job_ ? job_->construction.size() : 0);
  return std::array{faults_.openEnds.size(), faults_.overlaps.size(), faults_.crossings.size(),
                    unsized_.size(), leftOut}
      .at(static_cast<size_t>(mark));
}

QColor CutView::colourOf(Mark mark) const {
  const Theme& theme = Theme::of(palette());
  return std::array{theme.fault, QColor(0xc04bd6), theme.selected, theme.free, theme.quietText}.at(
      static_cast<size_t>(mark));
}

void CutView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::of(palette());
  Viewport viewport;
  Bounds bounds = sketch_.bounds();
  bounds.add(boundsOf(looseInk_));
  viewport.fit(bounds, QSizeF(size()) * 1.2);
  viewport.pan(-QPointF(width(), height()) * 0.1);
  QPainter painter(this);
  painter.fillRect(rect(), theme.paper);
  painter.setRenderHint(QPainter::Antialiasing);

  QPainterPath material;
  QPainterPath open;
  for (const Contour& contour : job_ ? job_->contours : std::vector<Contour>{}) {
    QPolygonF points;
    for (const Shape& shape : contour.shapes) points << flattened(viewport, shape);
    (contour.closed ? material : open).addPolygon(points);
  }
  painter.fillPath(material, theme.glyphBackground);
  painter.setPen(dashedPen(
      job_ && !job_->construction.empty() ? theme.defined : faded(colourOf(Mark::LeftOut), 0.6F), 1));
  for (const Primitive& primitive : sketch_.primitives()) {
    if (!isCut(primitive) || !job_) paintShape(painter, viewport, primitive.shape);
  }
  painter.setPen(roundPen(faded(colourOf(Mark::LeftOut), 0.6F), 1));
  for (const Stroke& stroke : looseInk_) paintInk(painter, viewport, stroke);
  painter.setPen(roundPen(faded(colourOf(Mark::Unsized), 0.4F), 5));
  for (const Id id : unsized_) paintShape(painter, viewport, sketch_.shape(id));
  painter.strokePath(material, roundPen(theme.defined, 1.2));
  painter.strokePath(open, roundPen(theme.defined, 1.2));
  painter.setPen(roundPen(colourOf(Mark::Overlap), 4));
  for (const Shape& overlap : faults_.overlaps) paintShape(painter, viewport, overlap);
  painter.setPen(roundPen(colourOf(Mark::Crossing), 2));
  for (const Crossing& crossing : faults_.crossings)
    painter.drawEllipse(viewport.toScreen(crossing.at), 7, 7);
  painter.setPen(roundPen(colourOf(Mark::OpenEnd), 2));
  for (const Vec2 end : faults_.openEnds) painter.drawEllipse(viewport.toScreen(end), 7, 7);
}

}  // namespace inkcad
