#include "widgets/tools/tools.h"

#include "widgets/paint/numbers.h"

namespace inkcad {

void Tools::choose(Tool tool) {
  previous_ = std::exchange(current_, tool);
  stage_.setLayer(&Stage::Layers::chips, tool == Tool::Draw);
  if (tool == Tool::Size && !sizing_.offered() && !stage_.selection().refs.empty())
    sizing_.decline(stage_.selection().refs);
  if (tool == Tool::Size && sizing_.offered()) {
    sizing_.ask();
  } else if (tool == Tool::Trim || (tool == Tool::Size && stage_.selection().refs.size() != 1)) {
    stage_.select({});
  } else {
    sizing_.stopAsking();
  }
}

void Tools::goBack() {
  current_ = previous_;
  stage_.setLayer(&Stage::Layers::chips, current_ == Tool::Draw);
}

std::unique_ptr<Gesture> Tools::stroke(const PointerEvent& press) {
  const Tool tool = toolFor(press);
  if (tool == Tool::Size) return sizeStroke(press.at);
  if (tool == Tool::Trim) return trimGesture(stage_, press.at);
  sizing_.stopAsking();
  if (auto drag = dragOfSelected(press.at)) return drag;
  if (tool == Tool::Draw) return inkGesture(stage_, press.shift == inferring_);
  const Selection picked = stage_.pick(press.at);
  auto drag = dragOf(picked, press.at);
  if (!drag) return boxGesture(stage_, press.at);
  stage_.select({});
  return drag;
}

std::unique_ptr<Gesture> Tools::dragOfSelected(QPointF at) {
  const Selection& selection = stage_.selection();
  const Selection picked = stage_.pick(at);
  if (!picked.constraints.empty())
    return selection.constraints.contains(*picked.constraints.begin()) ? dragOf(picked, at) : nullptr;
  const std::optional grabbed = geometryAt(stage_.sketch(), stage_.viewport(), at, [&](Ref ref) {
    return ref.primitive != kOrigin && (selection.contains(ref) || selection.contains({ref.primitive}));
  });
  if (!grabbed) return nullptr;
  return dragGesture(stage_, selection.refs.size() == 1 ? std::vector{*grabbed} : selection.refs, at);
}

std::unique_ptr<Gesture> Tools::dragOf(const Selection& picked, QPointF at) {
  if (!picked.refs.empty() && picked.refs[0].primitive != kOrigin)
    return dragGesture(stage_, picked.refs, at);
  const Label* label =
      picked.constraints.empty() ? nullptr : stage_.marks().labelOf(*picked.constraints.begin());
  return label != nullptr ? labelGesture(stage_, *label, at) : nullptr;
}

std::unique_ptr<Gesture> Tools::sizeStroke(QPointF at) {
  const Selection picked = isOnOffer(at) && sizing_.isNew() ? Selection{} : stage_.pick(at);
  if (!picked.constraints.empty()) {
    stage_.select({});
    return dragOf(picked, at);
  }
  if (!picked.refs.empty() && !stage_.selection().contains(picked.refs[0])) pickToMeasure(picked.refs[0]);
  if (sizing_.isNew()) return placingGesture(stage_, sizing_);
  const std::optional label = sizing_.label();
  sizing_.stopAsking();
  return label ? labelGesture(stage_, *label, label->box.center()) : nullptr;
}

void Tools::tap(const PointerEvent& press) {
  const Tool tool = toolFor(press);
  if (const Chip* chip = tool == Tool::Draw ? stage_.chipAt(press.at) : nullptr) {
    const Edit edit = chip->alternative.edit;  // The chip is gone by the time that this has run.
    emit stage_.editRequested(edit);
  } else if (isOnOffer(press.at)) {
    sizing_.ask();
  } else if (tool == Tool::Size) {
    sizeByTap(press.at);
  } else if (tool != Tool::Trim) {
    selectByTap(press.at, tool == Tool::Select || press.shift);
  } else if (const std::optional snip = snipAt(press.at)) {
    emit stage_.editRequested(
        [snip = *snip](const Drawing& drawing) { return trim(drawing.sketch, {&snip, 1}); });
  }
}

std::optional<Snip> Tools::snipAt(QPointF at) const {
  const std::optional ref = geometryAt(stage_.sketch(), stage_.viewport(), at,
                                       [&](Ref r) { return stage_.sketch().role(r) != Role::Point; });
  return ref ? std::optional(Snip{ref->primitive, stage_.viewport().toSketch(at)}) : std::nullopt;
}

/// Geometry under a label that is only on offer can still be picked.
bool Tools::isOnOffer(QPointF at) const {
  const std::optional label = sizing_.label();
  return label && label->box.contains(at) && stage_.pick(at).refs.empty();
}

void Tools::selectByTap(QPointF at, bool adding) {
  const Selection picked = stage_.pick(at);
  Selection next = stage_.selection();
  const bool wasSelected =
      std::erase_if(next.refs, [&](Ref ref) { return picked.contains(ref); }) +
          std::erase_if(next.constraints, [&](Id id) { return picked.constraints.contains(id); }) >
      0;
  if (picked.empty() || !adding) next = {};
  if (!wasSelected) next.add(picked);
  stage_.dismissChips();
  stage_.select(std::move(next));
  if (!adding && !picked.constraints.empty()) sizing_.ask();
}

void Tools::sizeByTap(QPointF at) {
  const Selection picked = stage_.pick(at);
  const std::optional offered = sizing_.offered();
  if (picked.empty() && sizing_.isNew() && !sizing_.isPlaced()) {
    sizing_.place(stage_.viewport().toSketch(at));
  } else if (offered && sizing_.isNew() && sizing_.isPlaced()) {
    sizing_.answer(valueText(*offered, stage_.frame().unit), false);
    stage_.select(picked);
  } else if (picked.refs.empty()) {
    stage_.select(picked);
  } else {
    pickToMeasure(picked.refs[0]);
  }
  sizing_.ask();
}

void Tools::pickToMeasure(Ref ref) {
  const std::vector<Ref> held = stage_.selection().refs;
  const auto isSpline = [&](Ref one) { return stage_.sketch().role(one) == Role::Spline; };
  const bool second = held.size() == 1 && held[0] != ref && !isSpline(held[0]) && !sizing_.isPlaced();
  stage_.select(second ? Selection{{held[0], ref}} : Selection{{ref}});
  if (sizing_.offered()) return;
  // A lone point is only the first of two.
  if (second || isSpline(ref)) sizing_.decline(stage_.selection().refs);
  stage_.select({{ref}});
}

}  // namespace inkcad
