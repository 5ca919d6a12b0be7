#include "widgets/canvas/stage_painter.h"

#include <map>

#include "core/solver/component.h"
#include "widgets/marks/dropped.h"
#include "widgets/marks/glyph.h"
#include "widgets/marks/writing_marks.h"
#include "widgets/paint/geometry.h"
#include "widgets/paint/grid.h"
#include "widgets/paint/stamp.h"

namespace inkcad {
namespace {

void paintRef(QPainter& painter, const Stage& stage, Ref ref) {
  const Sketch& sketch = stage.sketch();
  if (!sketch.contains(ref)) return;
  if (sketch.role(ref) == Role::Point) {
    painter.drawEllipse(stage.viewport().toScreen(sketch.position(ref)), 3.5, 3.5);
  } else if (boundsOf(sketch.shape(ref.primitive)).gapTo(stage.viewport().visible(stage.frame().size)) ==
             Vec2{}) {
    paintShape(painter, stage.viewport(), sketch.shape(ref.primitive));
  }
}

void paintDrawing(QPainter& painter, const Stage& stage, const Theme& theme) {
  const Frame& frame = stage.frame();

  painter.setRenderHint(QPainter::Antialiasing);
  for (const KeptStroke& stroke : stage.drawing().ink.all()) {
    if (!stage.layers().ink && !stroke.primitives.empty()) continue;
    painter.setPen(roundPen(theme.keptInk, kInkWidth));
    if (boundsOf(*stroke.samples).gapTo(frame.viewport.visible(frame.size)) == Vec2{})
      paintInk(painter, frame.viewport, *stroke.samples);
  }
  paintSketch(painter, frame, theme, stage.sketch(), stage.defined());
  for (const Label& label : stage.marks().labels) {
    paintLabel(painter, label, frame.viewport, label.dimension.driven ? theme.quietText : theme.glyph,
               theme.paper);
  }
  std::map<std::pair<ConstraintType, bool>, Stamp> stamps;
  for (const Glyph& glyph : stage.marks().glyphs) {
    const Constraint& constraint = *stage.sketch().findConstraint(glyph.constraint);
    const auto draw = [&](QPainter& on) {
      paintGlyph(on, glyph.box.translated(-glyph.box.center()), constraint.type,
                 constraint.inferred ? theme.glyph : theme.paper,
                 constraint.inferred ? theme.glyphBackground : theme.quietText);
    };
    const auto [stamp, isNew] =
        stamps.try_emplace({constraint.type, constraint.inferred}, painter, glyph.box.width(), draw);
    stamp->second.put(painter, glyph.box.center());
  }
  paintWriting(painter, stage.drawing(), stage.marks(), frame, theme);
}

}  // namespace

void paintHighlight(QPainter& painter, const Stage& stage, const Theme& theme, const Selection& items,
                    const QColor& colour, double width) {
  painter.setPen(roundPen(colour, width));
  for (const Ref ref : items.refs) paintRef(painter, stage, ref);
  for (const Id id : items.strokes) {
    if (const KeptStroke* stroke = stage.drawing().ink.find(id))
      paintInk(painter, stage.viewport(), *stroke->samples);
  }
  for (const Id id : items.constraints) {
    const Constraint* constraint = stage.sketch().findConstraint(id);
    if (constraint == nullptr) continue;
    painter.setPen(roundPen(faded(colour, 0.4F), 6));
    for (const Ref ref : constraint->refs) paintRef(painter, stage, ref);
    if (const Label* label = stage.marks().labelOf(id))
      paintLabel(painter, *label, stage.viewport(), faded(colour, 1), theme.paper);
  }
  for (const Glyph& glyph : stage.marks().glyphs) {
    if (items.constraints.contains(glyph.constraint)) {
      paintGlyph(painter, glyph.box, stage.sketch().findConstraint(glyph.constraint)->type, theme.paper,
                 faded(colour, 1));
    }
  }
}

void StagePainter::paintPicture(QPainter& painter, const Stage& stage, const Theme& theme) {
  const Underlay& underlay = stage.drawing().picture;
  if (!underlay.jpeg || !stage.layers().picture) return;
  if (std::exchange(decoded_, underlay.jpeg) != underlay.jpeg) {
    picture_ = QImage::fromData(QByteArray::fromBase64(QByteArray::fromStdString(*decoded_)), "JPEG")
                   .convertToFormat(QImage::Format_RGB32);
  }
  painter.save();
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.setOpacity(theme.paper.lightness() < 128 ? 0.18 : 0.3);
  painter.drawImage(stage.frame().toScreen(underlay.place), picture_);
  painter.restore();
}

void StagePainter::paint(QPainter& painter, const Stage& stage, const Theme& theme) {
  const qreal ratio = painter.device()->devicePixelRatioF();
  if (revision_ != stage.revision() || theme_ != &theme || backdrop_.devicePixelRatio() != ratio) {
    revision_ = stage.revision();
    theme_ = &theme;
    const QSize size = (stage.frame().size * ratio).toSize() + QSize(1, 1);
    if (backdrop_.size() != size) backdrop_ = QImage(size, QImage::Format_RGB32);
    backdrop_.setDevicePixelRatio(ratio);
    paintGrid(backdrop_, stage.frame(), theme);
    QPainter onBackdrop(&backdrop_);
    onBackdrop.setFont(stage.frame().font);
    paintPicture(onBackdrop, stage, theme);
    paintDrawing(onBackdrop, stage, theme);
  }
  painter.drawImage(0, 0, backdrop_);
  painter.setRenderHint(QPainter::Antialiasing);
  paintHighlight(painter, stage, theme, stage.hovered(), faded(theme.selected, 0.4F), 6);
  paintHighlight(painter, stage, theme, stage.selection(), theme.selected, 3);
  paintHighlight(painter, stage, theme, stage.culprits(), theme.fault, 3);
  if (!stage.dropped().empty()) {
    paintHighlight(painter, stage, theme, {operandsOf(stage.dropped())}, faded(theme.fault, 0.3F), 6);
    paintDropped(painter, stage.sketch(), stage.frame(), stage.marks().occupancy, stage.dropped(), theme);
  }
  painter.setPen(roundPen(faded(theme.free, 0.45F), 3));
  for (const Shape& shape : stage.preview()) paintShape(painter, stage.viewport(), shape);
  painter.setPen(roundPen(theme.ink, kInkWidth));
  for (const Stroke& ink : stage.unread()) paintInk(painter, stage.viewport(), ink);
}

}  // namespace inkcad
