#include "core/cut/loose_ends.h"

#include "core/cut/regions.h"
#include "core/geometry/repeats.h"
#include "core/sketch/contours.h"

namespace inkcad {

std::vector<Ref> looseEnds(const Sketch& sketch) {
  const auto numberOf = [](Ref point) {
    return size_t{point.primitive} * kPartCount + static_cast<size_t>(point.part);
  };
  const auto isSolid = [&](Id id) { return id != kOrigin && isCut(*sketch.findPrimitive(id)); };
  std::vector<Ref> ends;
  Id last = 0;
  for (const Primitive& primitive : sketch.primitives()) {
    last = std::max(last, primitive.id);
    if (isCut(primitive) && hasEnds(primitive.shape))
      ends.insert(ends.end(), {{primitive.id, Part::Start}, {primitive.id, Part::End}});
  }
  std::vector<std::pair<size_t, size_t>> joins;
  std::vector<Ref> onSolid;
  for (const Constraint& constraint : sketch.constraints()) {
    using enum ConstraintType;
    const bool ties =
        constraint.type == Coincident || constraint.type == Quadrant || constraint.type == Midpoint;
    if (!ties || constraint.refs.size() != 2) continue;
    const bool pointFirst = sketch.role(constraint.refs[0]) == Role::Point;
    const Ref point = constraint.refs[pointFirst ? 0 : 1];
    const Ref other = constraint.refs[pointFirst ? 1 : 0];
    if (sketch.role(point) != Role::Point) continue;
    if (sketch.role(other) == Role::Point) {
      joins.emplace_back(numberOf(point), numberOf(other));
    } else if (isSolid(other.primitive) &&
               distanceTo(sketch.shape(other.primitive), sketch.position(point)) < kClosedGap) {
      // The constraint alone would also let it lie beyond the curve's ends.
      onSolid.push_back(point);
    }
  }
  const std::vector<size_t> joints = groupsOf(numberOf({last + 1}), joins);
  std::vector<bool> closed(joints.size());
  for (const Ref point : onSolid) closed[joints[numberOf(point)]] = true;
  std::vector<Id> firstAt(joints.size(), kOrigin);
  for (const Ref end : ends) {
    const size_t joint = joints[numberOf(end)];
    const Id first = firstAt[joint];
    if (first == kOrigin) {
      firstAt[joint] = end.primitive;
    } else if (first == end.primitive ||
               !isSameCurve(sketch.shape(first), sketch.shape(end.primitive), kClosedGap)) {
      closed[joint] = true;
    }
  }
  std::erase_if(ends, [&](Ref end) { return closed[joints[numberOf(end)]]; });
  std::ranges::sort(ends);
  return ends;
}

}  // namespace inkcad
