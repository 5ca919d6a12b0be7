#pragma once

#include <QPixmap>
#include <QWidget>

#include "core/ink/drawing.h"
#include "widgets/canvas/picking.h"
#include "widgets/canvas/pointer_filter.h"

namespace inkcad {

/// Shows a sketch and takes ink. It changes nothing itself, and never waits: it reports what the
/// pointer did, and is told what to show.
class Canvas : public QWidget {
  Q_OBJECT

 public:
  explicit Canvas(QWidget* parent = nullptr);

  /// `unread` is the ink of strokes that are still with the recogniser.
  void display(const Sketch& sketch, std::vector<Stroke> unread);

  /// What the stroke under way is taken for.
  void setPreview(std::vector<Shape> shapes);
  const std::vector<Shape>& preview() const { return preview_; }

  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  const Viewport& viewport() const { return viewport_; }
  void setViewport(const Viewport& viewport);
  void zoomBy(double factor);
  void zoomToFit();

  const std::vector<Glyph>& glyphs();
  void setGlyphsVisible(bool visible);

 signals:
  void strokeGrew(const inkcad::PenStroke& stroke);
  void strokeFinished(const inkcad::PenStroke& stroke);
  void erased(const inkcad::Selection& touched);
  void selectionChanged();
  void pointerMoved(inkcad::Vec2 at);

  /// The name of the constraint under the pointer, or nothing.
  void hintChanged(const QString& hint);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void handle(const PointerEvent& event);
  void draw(const PointerEvent& event);
  void erase(const PointerEvent& event);
  void tap(QPointF at);
  void hover(Selection hovered);

  void invalidateBackdrop();
  void refreshBackdrop();
  void paintHighlight(QPainter& painter, const Selection& items, const QColor& colour, double width);

  Sketch sketch_;
  std::vector<Stroke> unread_;
  std::vector<Shape> preview_;
  Selection selection_;
  Selection hovered_;
  Selection erasing_;
  Viewport viewport_;
  bool glyphsVisible_ = true;

  PointerFilter pointer_;
  QPointF lastPlace_;
  PenStroke stroke_;

  /// Grid, sketch and glyphs, painted once so that ink costs the same on any sketch. Null when stale.
  QPixmap backdrop_;
  std::vector<Glyph> glyphs_;
};

}  // namespace inkcad
