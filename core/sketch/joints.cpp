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

Constraint atSplineEnds(const Sketch& sketch, Constraint constraint) {
  std::vector<Ref>& refs = constraint.refs;
  for (size_t i = 0; constraint.type == ConstraintType::Tangent && refs.size() == 2 && i < 2; ++i) {
    const Shape& own = sketch.shape(refs[i].primitive);
    const Shape& other = sketch.shape(refs[1 - i].primitive);
    if (refs[i].part != Part::Whole || !isSpline(own) || !hasEnds(own)) continue;
    refs[i].part = std::ranges::min({Part::Start, Part::End}, {}, [&](Part end) {
      const Vec2 at = positionOf(own, end);
      const double kink = std::abs(
          cross(tangentAt(own, end == Part::Start ? 0 : 1), tangentAt(other, nearestParameter(other, at))));
      const double gap =
          isEnd(refs[1 - i]) ? distance(sketch.position(refs[1 - i]), at) : distanceTo(other, at);
      return std::pair{std::round(1e4 * gap / lengthOf(own)), kink < 1e-7 ? 2 : kink};
    });
  }
  return constraint;
}

}  // namespace inkcad
