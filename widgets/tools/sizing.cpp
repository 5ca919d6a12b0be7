#include "widgets/tools/sizing.h"

#include "core/edit/impose.h"
#include "core/sketch/dimension.h"
#include "core/sketch/typed_size.h"

namespace inkcad {

Sizing::Sizing(Stage& stage) : stage_(stage) {
  connect(&stage, &Stage::selectionChanged, this, &Sizing::refresh);
}

void Sizing::refresh() {
  if (std::exchange(selection_, stage_.selection()) != stage_.selection()) {
    place_.reset();
    measuredAs_.reset();
    asking_ = false;
  }
  const Sketch& sketch = stage_.drawing().sketch;
  offered_ = selection_.constraints.empty() ? sizeFor(sketch, selection_.refs, place_) : std::nullopt;
  const Constraint* own = offered_ ? findSameSize(sketch, *offered_) : nullptr;
  if (selection_.refs.empty() && selection_.constraints.size() == 1)
    own = sketch.findConstraint(*selection_.constraints.begin());
  if (own != nullptr && isDimension(own->type)) offered_ = *own;
  if (offered_ && measuredAs_ && isRadial(offered_->type) && offered_->type != *measuredAs_) {
    offered_->type = *measuredAs_;
    offered_->value *= *measuredAs_ == ConstraintType::Diameter ? 2 : 0.5;
  }
  asking_ = asking_ && offered_;
  emit changed();
}

std::optional<Label> Sizing::label() const {
  if (!offered_ || !stage_.sketch().isWellFormed(*offered_)) return {};
  const Label* shown = stage_.marks().labelOf(offered_->id);
  if (shown != nullptr && stage_.frame().rect().contains(shown->box.center())) {
    if (shown->dimension.type == offered_->type) return *shown;
    return labelAt(stage_.sketch(), *offered_, stage_.viewport().toSketch(shown->box.center()),
                   stage_.frame());
  }
  return labelInView(stage_.sketch(), *offered_, stage_.frame(), stage_.marks().withoutGlyphs);
}

void Sizing::place(Vec2 at) {
  place_ = at;
  refresh();
}

void Sizing::measureAs(ConstraintType type) {
  measuredAs_ = type;
  refresh();
}

void Sizing::decline(std::span<const Ref> picked) {
  emit declined(QString::fromUtf8(whyNoSize(stage_.drawing().sketch, picked)));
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
  const Constraint size =
      typed ? withTypedValue(*offered_, text.toStdString(), stage_.frame().unit) : *offered_;
  const Constraint* own = stage_.drawing().sketch.findConstraint(size.id);
  const bool renamed = own != nullptr && own->type != size.type;
  const auto isInView = [this] {
    return stage_.frame().rect().contains(stage_.frame().toScreen(stage_.sketch().bounds()));
  };
  const bool wasInView = isInView();
  stage_.select({});
  if (typed || (renamed && !size.driven)) {
    emit stage_.editRequested([size](const Drawing& drawing) {
      Edited edited = driveSize(drawing, size);
      edited.confirmed = size.id;
      return edited;
    });
  } else if (size.id == 0 || renamed) {
    emit stage_.editRequested([size](const Drawing& drawing) { return keepSize(drawing.sketch, size); });
  } else if (std::ranges::count(stage_.drawing().writing.all(), size.id, &Writing::dimension) > 0) {
    emit stage_.editRequested(
        [size](const Drawing& drawing) { return Edited{.sketch = drawing.sketch, .confirmed = size.id}; });
  }
  if (wasInView && !isInView()) stage_.zoomToFit();
}

}  // namespace inkcad
