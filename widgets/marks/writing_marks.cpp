#include "widgets/marks/writing_marks.h"

#include "widgets/paint/geometry.h"

namespace inkcad {
namespace {

/// Above and to the left, where the hand that writes is not.
void paintCaption(QPainter& painter, const QString& text, QPointF corner, const QColor& colour,
                  const Theme& theme) {
  QRectF box = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-5, -2, 5, 2);
  box.moveBottomLeft(corner + QPointF(-4, -5));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawRoundedRect(box, 4, 4);
  painter.setPen(theme.paper);
  painter.drawText(box, Qt::AlignCenter, text);
  painter.setBrush(Qt::NoBrush);
}

}  // namespace

void paintWriting(QPainter& painter, const Drawing& drawing, const Marks& marks, const Frame& frame,
                  const Theme& theme) {
  constexpr double kHalfHeight = 18;  // Pixels; of usual handwriting, with room to spare.
  for (const Writing& writing : drawing.writing.all()) {
    if (writing.unfinished ? !writing.value : writing.doubt.empty()) continue;
    const QPointF above = frame.viewport.toScreen(writing.at) - QPointF(kHalfHeight, kHalfHeight);
    if (writing.unfinished) {
      paintCaption(painter, QString::fromStdString(writing.text), above, theme.selected, theme);
    } else if (writing.dimension == 0) {
      paintCaption(painter, QString::fromStdString(writing.text + ": " + writing.doubt), above, theme.fault,
                   theme);
    } else if (const Label* label = marks.labelOf(writing.dimension)) {
      painter.setPen(roundPen(theme.fault, 1.5));
      painter.drawRoundedRect(label->box.adjusted(-1, -1, 1, 1), 4, 4);
      paintCaption(painter, QStringLiteral("?"), label->box.topRight() + QPointF(2, 9), theme.fault, theme);
    }
  }
}

}  // namespace inkcad
