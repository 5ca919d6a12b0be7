#include "widgets/tools/sizing.h"

#include "core/edit/impose.h"
#include "core/sketch/dimension.h"

namespace inkcad {

Sizing::Sizing(Stage& stage) : stage_(stage) {
  connect(&stage, &Stage::selectionChanged, this, &Sizing::refresh);
}

void Sizing::refresh() {
  if (std::exchange(selection_, stage_.selection()) != stage_.selection()) {
    place_.reset();
    asking_ = false;
  }
  const Sketch& sketch = stage_.drawing().sketch;
  offered_ = selection_.constraints.empty() ? sizeFor(sketch, selection_.refs, place_) : std::nullopt;
  const Constraint* own = offered_ ? findSameSize(sketch, *offered_) : nullptr;
  if (selection_.refs.empty() && selection_.constraints.size() == 1)
    own = sketch.findConstraint(*selection_.constraints.begin());
  if (own != nullptr && isDimension(own->type)) offered_ = *own;
  asking_ = asking_ && offered_;
  emit changed();
}

std::optional<Label> Sizing::label() const {
  if (!offered_ || !stage_.sketch().isWellFormed(*offered_)) return {};
  const Label* shown = stage_.marks().labelOf(offered_->id);
  if (shown != nullptr && stage_.frame().rect().contains(shown->box.center())) return *shown;
  return labelInView(stage_.sketch(), *offered_, stage_.frame(), stage_.marks().withoutGlyphs);
}

void Sizing::place(Vec2 at) {
  place_ = at;
  refresh();
}

void Sizing::ask() {
  asking_ = offered_.has_value();
  emit changed();
}

void Sizing::stopAsking() {
  asking_ = false;
  emit changed();
}

void Sizing::answer(const QString& text, bool typed) {
  if (!offered_) return;
  Constraint size = *offered_;
  size.value = size.type == ConstraintType::Angle ? parseAngle(text.toStdString())
                                                  : parseLength(text.toStdString(), stage_.frame().unit);
  const auto isInView = [this] {
    return stage_.frame().rect().contains(stage_.frame().toScreen(stage_.sketch().bounds()));
  };
  const bool wasInView = isInView();
  stage_.select({});
  if (typed) {
    emit stage_.editRequested([size](const Drawing& drawing) { return driveSize(drawing, size); });
  } else if (size.id == 0) {
    emit stage_.editRequested([size](const Drawing& drawing) { return keepSize(drawing.sketch, size); });
  }
  if (wasInView && !isInView()) stage_.zoomToFit();
}

}  // namespace inkcad
