#include "core/edit/copies.h"

#include <map>

#include "core/edit/ties.h"
#include "core/geometry/curves.h"
#include "core/geometry/repeats.h"
#include "core/sketch/contours.h"

namespace inkcad {
namespace {

using enum ConstraintType;
using Copies = std::map<Id, Id>;

/// Adds to `target` those of the source's constraints that pass the test and lie wholly among the copies.
void copyConstraints(const Sketch& source, const Copies& copies, Sketch& target,
                     const std::function<bool(const Constraint&)>& test) {
  for (Constraint constraint : source.constraints()) {
    if (!test(constraint) ||
        !std::ranges::all_of(constraint.refs, [&](Ref ref) { return copies.contains(ref.primitive); }))
      continue;
    for (Ref& ref : constraint.refs) ref.primitive = copies.at(ref.primitive);
    target.add(constraint);
  }
}

std::vector<Id> madeIn(const Copies& copies) {
  const auto ids = copies | std::views::values;
  return {ids.begin(), ids.end()};
}

bool isMovable(const Constraint& constraint) { return constraint.type != Fix; }

void tieToOriginal(Sketch& sketch, Id original, Id image, Id axis, double tolerance) {
  const Shape shape = sketch.shape(original);
  // Ends and a radius settle an arc, except near a half circle, where only the centre does.
  const auto* arc = std::get_if<Arc>(&shape);
  const bool byCentre = arc == nullptr || std::abs(std::abs(arc->sweep()) - kPi) < 0.5;
  for (const Ref point : pointsOf(original, shape)) {
    if (point.part == Part::Center && !byCentre) continue;
    const Ref twin{image, point.part};
    if (distance(sketch.position(point), sketch.position(twin)) < tolerance) {
      join(sketch, point, twin);
      join(sketch, point, {axis});
    } else {
      sketch.add(Constraint{Symmetric, {point, twin, {axis}}});
    }
  }
  if (isRound(shape)) sketch.add(Constraint{Equal, {{original}, {image}}});
}

}  // namespace

Sketch extract(const Sketch& sketch, std::span<const Id> ids) {
  Sketch part;
  Copies copies;
  for (const Id id : ids) copies[id] = part.add(*sketch.findPrimitive(id));
  copyConstraints(sketch, copies, part, isMovable);
  return part;
}

Edited paste(Sketch sketch, const Sketch& part, Vec2 offset) {
  Copies copies;
  for (const Primitive& primitive : part.primitives()) {
    copies[primitive.id] = sketch.add(Primitive{translated(primitive.shape, offset), primitive.construction});
  }
  copyConstraints(part, copies, sketch, isMovable);
  return {.sketch = sketch, .made = madeIn(copies)};
}

std::optional<Id> mirrorLineAmong(const Sketch& sketch, std::span<const Id> ids) {
  const Primitive* axis = nullptr;
  for (const Id id : ids) {
    const Primitive* primitive = sketch.findPrimitive(id);
    if (kindOf(primitive->shape) == Kind::Line &&
        (axis == nullptr || primitive->construction || !axis->construction))
      axis = primitive;
  }
  return axis != nullptr && ids.size() > 1 ? std::optional(axis->id) : std::nullopt;
}

Edited mirror(Sketch sketch, std::span<const Id> ids, Id axis) {
  const Sketch before = sketch;
  if (before.findPrimitive(axis) == nullptr) return {before};
  const double tolerance = 10 * toleranceOf(before);
  Copies copies;
  for (const Id id : ids) {
    const Primitive* primitive = before.findPrimitive(id);
    if (primitive == nullptr) continue;
    const Shape image =
        mapped(primitive->shape, [&](Vec2 p) { return projectOnCarrier(before.shape(axis), p) * 2 - p; });
    if (!isSameCurve(image, primitive->shape, tolerance))
      copies[id] = sketch.add(Primitive{image, primitive->construction});
  }
  copyConstraints(before, copies, sketch, isJoin);
  for (const auto& [original, image] : copies) tieToOriginal(sketch, original, image, axis, tolerance);
  std::vector<Id> changed = madeIn(copies);
  changed.push_back(axis);
  return settled(sketch, changed);
}

}  // namespace inkcad
