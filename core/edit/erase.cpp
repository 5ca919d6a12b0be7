#include "core/edit/erase.h"

#include "core/edit/ties.h"
#include "core/sketch/joints.h"

namespace inkcad {

Edited erase(Sketch sketch, Selection items) {
  items.keepWithin(sketch);
  for (const Id id : items.constraints) sketch.removeConstraint(id);
  if (std::ranges::any_of(items.refs, [](Ref ref) { return ref.part != Part::Whole; })) {
    const Sketch before = sketch;
    const Joints joints(before);
    std::set<Ref> freed;
    for (const Ref ref : items.refs) {
      if (ref.part != Part::Whole) freed.insert(joints.representative(ref));
    }
    const auto isFreed = [&](Ref ref) { return freed.contains(joints.representative(ref)); };
    for (const Constraint& constraint : before.constraints()) {
      if (constraint.type == ConstraintType::Coincident && std::ranges::any_of(constraint.refs, isFreed)) {
        sketch.removeConstraint(constraint.id);
      }
    }
  }
  removeKeepingTies(sketch, items.primitives());
  return {.sketch = sketch, .inkErased = items.strokes};
}

Edited toggleConstruction(Sketch sketch, std::span<const Id> ids) {
  std::vector<Primitive> found;
  for (const Id id : ids) {
    if (const Primitive* primitive = sketch.findPrimitive(id)) found.push_back(*primitive);
  }
  const bool construction = !std::ranges::all_of(found, &Primitive::construction);
  for (Primitive& primitive : found) {
    primitive.construction = construction;
    sketch.replace(primitive);
  }
  return {sketch};
}

}  // namespace inkcad
