#include "core/edit/erase.h"
#include "core/ink/scribble.h"
#include "widgets/canvas/stage_painter.h"
#include "widgets/paint/geometry.h"
#include "widgets/tools/gesture.h"

namespace inkcad {
namespace {

class InkGesture : public Gesture {
 public:
  InkGesture(Stage& stage, bool unconstrained)
      : stage_(stage), stroke_{{}, stage.viewport().pixel(), unconstrained} {
    stage.select({});
    stage.dismissChips();
  }

  ~InkGesture() override {
    if (stage_.unread().empty()) stage_.setPreview({});
  }

  void move(const PointerEvent& event) override {
    const InkSample sample{stage_.viewport().toSketch(event.at), event.timeMs};
    const bool lifted = event.phase == PointerEvent::Phase::Release;
    if (!lifted || sample.at != stroke_.samples.back().at) stroke_.samples.push_back(sample);
    if (!lifted) emit stage_.strokeGrew(stroke_);
  }

  void finish() override { emit stage_.strokeFinished(stroke_); }

  void paint(QPainter& painter, const Theme& theme) const override {
    painter.setPen(roundPen(theme.ink, kInkWidth));
    paintInk(painter, stage_.viewport(), stroke_.samples);
  }

  bool isInk() const override { return true; }

 private:
  Stage& stage_;
  PenStroke stroke_;
};

/// Drawn to the right it takes what is wholly inside, and to the left also what it touches.
class BoxGesture : public Gesture {
 public:
  BoxGesture(Stage& stage, QPointF from) : stage_(stage), box_(from, from) {}

  void move(const PointerEvent& event) override { box_.setBottomRight(event.at); }

  void finish() override {
    const Bounds box = boundsOf(std::array{stage_.viewport().toSketch(box_.topLeft()),
                                           stage_.viewport().toSketch(box_.bottomRight())});
    Selection all = stage_.selection();
    all.add(Selection::of(primitivesIn(stage_.sketch(), box, box_.width() < 0)));
    stage_.select(std::move(all));
  }

  void paint(QPainter& painter, const Theme& theme) const override {
    painter.fillRect(box_.normalized(), faded(theme.selected, 0.1F));
    painter.setPen(box_.width() < 0 ? dashedPen(theme.selected, 1) : roundPen(theme.selected, 1));
    painter.drawRect(box_.normalized());
  }

 private:
  Stage& stage_;
  QRectF box_;
};

class EraseGesture : public Gesture {
 public:
  EraseGesture(Stage& stage, QPointF from) : stage_(stage), last_(from) {}

  void move(const PointerEvent& event) override {
    const Viewport& viewport = stage_.viewport();
    const QPointF from = std::exchange(last_, event.at);
    const double reach = kPickReach / 2 * viewport.pixel();
    const Stroke path = resampled({{viewport.toSketch(from)}, {viewport.toSketch(event.at)}}, reach);
    Selection touched{.strokes = looseInkNear(stage_.drawing(), path, reach)};
    for (const Primitive& primitive : stage_.sketch().primitives()) {
      if (std::ranges::any_of(path, [&](const InkSample& sample) {
            return distanceTo(primitive.shape, sample.at) < reach;
          })) {
        touched.refs.push_back({primitive.id});
      }
    }
    // Glyphs lie all around geometry, so one goes only if the eraser is put down on it.
    if (event.phase == PointerEvent::Phase::Press) touched.constraints = stage_.pick(event.at).constraints;
    erased_.add(touched);
    if (!erased_.refs.empty()) erased_.constraints.clear();
  }

  void finish() override {
    emit stage_.editRequested(
        [erased = erased_](const Drawing& drawing) { return erase(drawing.sketch, erased); });
  }

  void paint(QPainter& painter, const Theme& theme) const override {
    paintHighlight(painter, stage_, theme, erased_, theme.fault, 3);
  }

 private:
  Stage& stage_;
  QPointF last_;
  Selection erased_;
};

class TrimGesture : public Gesture {
 public:
  TrimGesture(Stage& stage, QPointF from) : stage_(stage), path_{from} {}

  void move(const PointerEvent& event) override {
    for (const Snip& snip : crossedBetween(stage_.sketch(), stage_.viewport(), path_.back(), event.at)) {
      snips_.push_back(snip);
      stretches_.push_back(stretchAt(stage_.sketch(), snip));
    }
    path_ << event.at;
  }

  void finish() override {
    emit stage_.editRequested(
        [snips = snips_](const Drawing& drawing) { return trim(drawing.sketch, snips); });
  }

  void paint(QPainter& painter, const Theme& theme) const override {
    painter.setPen(dashedPen(theme.quietText, 1));
    painter.drawPolyline(path_);
    painter.setPen(roundPen(theme.fault, 4));
    for (const Shape& stretch : stretches_) paintShape(painter, stage_.viewport(), stretch);
  }

 private:
  Stage& stage_;
  QPolygonF path_;
  std::vector<Snip> snips_;
  std::vector<Shape> stretches_;
};

}  // namespace

std::unique_ptr<Gesture> inkGesture(Stage& stage, bool unconstrained) {
  return std::make_unique<InkGesture>(stage, unconstrained);
}
std::unique_ptr<Gesture> boxGesture(Stage& stage, QPointF from) {
  return std::make_unique<BoxGesture>(stage, from);
}
std::unique_ptr<Gesture> eraseGesture(Stage& stage, QPointF from) {
  return std::make_unique<EraseGesture>(stage, from);
}
std::unique_ptr<Gesture> trimGesture(Stage& stage, QPointF from) {
  return std::make_unique<TrimGesture>(stage, from);
}

}  // namespace inkcad
