#include "core/sketch/joints.h"

namespace inkcad {

Joints::Joints(Sketch sketch, std::span<const Constraint> constraints) : sketch_(std::move(sketch)) {
  for (const Constraint& constraint : constraints) add(constraint);
}

Joints::Joints(const Sketch& sketch) : sketch_(sketch) {
  for (const Constraint& constraint : sketch.constraints()) add(constraint);
}

void Joints::add(const Constraint& constraint) {
  using enum ConstraintType;
  const bool holdsOn =
      constraint.type == Coincident || constraint.type == Midpoint || constraint.type == Quadrant;
  if (!holdsOn || constraint.refs.size() != 2) return;
  const std::vector<Ref> refs = sketch_.orderedRefs(constraint);
  if (sketch_.role(refs[1]) == Role::Point) {
    const Ref a = representative(refs[0]);
    const Ref b = representative(refs[1]);
    if (a != b) joinedTo_[std::max(a, b)] = std::min(a, b);
  } else if (sketch_.role(refs[0]) == Role::Point) {
    heldOn_.emplace(refs[1].primitive, refs[0]);
  }
}

Ref Joints::representative(Ref point) const {
  for (auto next = joinedTo_.find(point); next != joinedTo_.end(); next = joinedTo_.find(point)) {
    point = next->second;
  }
  return point;
}

std::vector<Ref> Joints::pointsOn(Id curve) const {
  std::vector<Ref> points;
  if (hasEnds(sketch_.shape(curve))) points = {{curve, Part::Start}, {curve, Part::End}};
  for (auto [held, last] = heldOn_.equal_range(curve); held != last; ++held) points.push_back(held->second);
  return points;
}

std::optional<Ref> Joints::contact(Id first, Id second) const {
  const std::vector<Ref> onSecond = pointsOn(second);
  for (const Ref point : pointsOn(first)) {
    if (std::ranges::any_of(onSecond,
                            [&](Ref other) { return representative(other) == representative(point); })) {
      return point;
    }
  }
  return {};
}

}  // namespace inkcad
