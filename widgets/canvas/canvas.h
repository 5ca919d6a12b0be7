#pragma once

#include <QWidget>

#include "widgets/canvas/navigation.h"
#include "widgets/canvas/stage_painter.h"
#include "widgets/tools/tools.h"

namespace inkcad {

class ValueEntry;

/// Paints the stage, tells taps from strokes, and hands both to the tools.
class Canvas : public QWidget {
  Q_OBJECT

 public:
  explicit Canvas(QWidget* parent = nullptr);
  ~Canvas() override;

  Stage& stage() { return stage_; }
  Sizing& sizing() { return sizing_; }

  Tool tool() const { return tools_.current(); }
  void setTool(Tool tool);
  bool isInferring() const { return tools_.isInferring(); }
  void setInferring(bool inferring) { tools_.setInferring(inferring); }

  /// Ignored unless a stroke is under way.
  void setPreview(std::vector<Shape> shapes);
  void zoomBy(double factor);
  void zoomToFit();

  /// Takes a size that is being typed, as Enter would.
  void submitTyping();

  /// Drops the gesture under way, or else the selection, or else the tool.
  void escape();

 signals:
  void toolChanged();
  void resized();
  void pressed();
  void contactChanged(bool down);
  void pointerMoved(inkcad::Vec2 at);
  void rejected(const QString& cause);

  /// Whoever reads the strokes is to finish them before this returns.
  void needsStrokesRead();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void takePointer(QSinglePointEvent& event);
  void handle(const PointerEvent& event);
  void selectLatestCurve();
  void hover(std::optional<QPointF> at);
  void beginStroke();
  bool isDecimalPoint(const PointerEvent& press) const;
  void tap(const PointerEvent& press);
  void paintOffers(QPainter& painter, const Theme& theme);

  Stage stage_;
  Sizing sizing_{stage_};
  Tools tools_{stage_, sizing_};
  StagePainter painter_;
  ValueEntry* entry_;

  Navigation navigation_;
  PointerFilter pointer_;
  std::vector<PointerEvent> undecided_;  ///< Since the press, while it may still be a tap.
  std::unique_ptr<Gesture> gesture_;
  QPointF lastPlace_;
  Stroke lastStroke_;
  std::optional<Shape> hoveredStretch_;
  std::optional<QRectF> hoveredChip_;
};

}  // namespace inkcad
