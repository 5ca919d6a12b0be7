#include "core/edit/impose.h"
#include "core/sketch/dimension.h"
#include "core/solver/drag.h"
#include "widgets/canvas/stage_painter.h"
#include "widgets/tools/gesture.h"

namespace inkcad {
namespace {

class PanGesture : public Gesture {
 public:
  PanGesture(Stage& stage, QPointF from) : stage_(stage), last_(from) {}

  void move(const PointerEvent& event) override {
    Viewport moved = stage_.viewport();
    moved.pan(event.at - std::exchange(last_, event.at));
    stage_.setViewport(moved);
  }

 private:
  Stage& stage_;
  QPointF last_;
};

/// Shows the sketch as it would be, and asks for that when it is let go.
class TrialGesture : public Gesture {
 public:
  explicit TrialGesture(Stage& stage) : stage_(stage), start_(stage.sketch()) {}
  ~TrialGesture() override { stage_.showTrial({}); }

 protected:
  void request(std::function<Edited(const Sketch&)> finishing) {
    emit stage_.editRequested(
        [start = start_, trial = stage_.sketch(), finishing = std::move(finishing)](const Drawing& drawing) {
          if (drawing.sketch != start) throw Error("The sketch changed during the drag.");
          return finishing(trial);
        });
  }

  Stage& stage() const { return stage_; }

 private:
  Stage& stage_;
  Sketch start_;
};

class DragGesture : public TrialGesture {
 public:
  DragGesture(Stage& stage, std::vector<Ref> held, QPointF from)
      : TrialGesture(stage),
        drag_(stage.sketch(), held, stage.viewport().toSketch(from), kPickReach * stage.viewport().pixel()) {
    if (held.size() == 1 && stage.sketch().role(held[0]) == Role::Point) point_ = held[0];
  }

  void move(const PointerEvent& event) override {
    stage().showTrial(drag_.moveTo(stage().viewport().toSketch(event.at)));
    target_ = point_ && !event.shift ? pointNear(*point_) : std::nullopt;
  }

  void finish() override {
    request([point = point_, target = target_](const Sketch& trial) {
      if (!point || !target) return Edited{trial};
      const Constraint joining{ConstraintType::Coincident, {*point, *target}};
      return impose(trial, {&joining, 1});
    });
  }

  void paint(QPainter& painter, const Theme& theme) const override {
    if (target_) paintHighlight(painter, stage(), theme, {{*target_}}, faded(theme.selected, 0.5F), 12);
  }

 private:
  std::optional<Ref> pointNear(Ref point) const {
    const Sketch& sketch = stage().sketch();
    const Sketch& start = stage().drawing().sketch;
    return geometryAt(
        sketch, stage().viewport(), stage().viewport().toScreen(sketch.position(point)), [&](Ref other) {
          // What came along is tied to it already.
          return sketch.role(other) == Role::Point &&
                 (other.primitive != point.primitive || isSpline(sketch.shape(point.primitive))) &&
                 start.contains(other) &&
                 distance(start.position(other), sketch.position(other)) <
                     0.01 * stage().viewport().pixel() &&
                 distance(sketch.position(point), sketch.position(other)) > 1e-6 * stage().viewport().pixel();
        });
  }

  Drag drag_;
  std::optional<Ref> point_;
  std::optional<Ref> target_;
};

class LabelGesture : public TrialGesture {
 public:
  LabelGesture(Stage& stage, const Label& label, QPointF from)
      : TrialGesture(stage), dimension_(label.dimension), grip_(label.box.center() - from) {}

  void move(const PointerEvent& event) override {
    Sketch moved = stage().sketch();
    if (moved.findConstraint(dimension_.id) == nullptr) return;
    dimension_.label = stage().viewport().toSketch(event.at + grip_) - anchorOf(moved, dimension_);
    moved.replace(dimension_);
    stage().showTrial(moved);
  }

  void finish() override {
    request([](const Sketch& trial) { return Edited{trial}; });
  }

 private:
  Constraint dimension_;
  QPointF grip_;
};

class PlacingGesture : public Gesture {
 public:
  PlacingGesture(Stage& stage, Sizing& sizing) : stage_(stage), sizing_(sizing) { sizing.stopAsking(); }

  void move(const PointerEvent& event) override { sizing_.place(stage_.viewport().toSketch(event.at)); }
  void finish() override { sizing_.ask(); }

 private:
  Stage& stage_;
  Sizing& sizing_;
};

}  // namespace

std::unique_ptr<Gesture> panGesture(Stage& stage, QPointF from) {
  return std::make_unique<PanGesture>(stage, from);
}

std::unique_ptr<Gesture> dragGesture(Stage& stage, std::vector<Ref> held, QPointF from) {
  return std::make_unique<DragGesture>(stage, std::move(held), from);
}

std::unique_ptr<Gesture> labelGesture(Stage& stage, const Label& label, QPointF from) {
  return std::make_unique<LabelGesture>(stage, label, from);
}

std::unique_ptr<Gesture> placingGesture(Stage& stage, Sizing& sizing) {
  return std::make_unique<PlacingGesture>(stage, sizing);
}

}  // namespace inkcad
