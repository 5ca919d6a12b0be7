#include "core/sketch/sketch.h"

#include <unordered_set>

namespace inkcad {

void Sketch::setShape(Id id, const Shape& shape) {
  Primitive primitive = *primitives_.find(id);
  if (primitive.shape == shape) return;
  primitive.shape = shape;
  primitives_.replace(primitive);
}

void Sketch::setValue(Id dimension, double value) {
  Constraint constraint = *constraints_.find(dimension);
  constraint.value = value;
  constraints_.replace(constraint);
}

void Sketch::removePrimitives(std::span<const Id> ids) {
  if (ids.empty()) return;
  const std::unordered_set<Id> gone(ids.begin(), ids.end());
  std::vector<Id> orphans;
  for (const Constraint& constraint : constraints()) {
    if (std::ranges::any_of(constraint.refs, [&](Ref ref) { return gone.contains(ref.primitive); })) {
      orphans.push_back(constraint.id);
    }
  }
  for (const Id id : orphans) constraints_.remove(id);
  for (const Id id : ids) primitives_.remove(id);
}

bool Sketch::contains(Ref ref) const {
  return (ref.primitive == kOrigin || findPrimitive(ref.primitive) != nullptr) &&
         hasPart(shape(ref.primitive), ref.part);
}

std::vector<Constraint> Sketch::constraintsOn(Id primitive) const {
  std::vector<Constraint> found;
  std::ranges::copy_if(constraints(), std::back_inserter(found),
                       [&](const Constraint& constraint) { return touches(constraint, primitive); });
  return found;
}

const Shape& Sketch::shape(Id id) const {
  static constexpr Shape kOriginShape = Point{};
  return id == kOrigin ? kOriginShape : primitives_.find(id)->shape;
}

Bounds Sketch::bounds() const {
  Bounds bounds;
  for (const Primitive& primitive : primitives()) bounds.add(boundsOf(primitive.shape));
  return bounds;
}

bool Sketch::isWellFormed(const Constraint& constraint) const {
  std::vector<Role> roles;
  for (const Ref ref : constraint.refs) {
    if (!contains(ref)) return false;
    const bool circleHasNoMiddle = constraint.type == ConstraintType::Midpoint && ref.part == Part::Whole &&
                                   kindOf(shape(ref.primitive)) == Kind::Circle;
    const bool onlyPointsHaveDirection =
        constraint.direction != Direction::Direct && role(ref) != Role::Point;
    if (circleHasNoMiddle || onlyPointsHaveDirection) return false;
    roles.push_back(role(ref));
  }
  return accepts(constraint.type, roles);
}

std::vector<Ref> Sketch::orderedRefs(const Constraint& constraint) const {
  std::vector<Ref> ordered;
  ordered.reserve(constraint.refs.size());
  for (const Role wanted : {Role::Point, Role::Line, Role::Round}) {
    for (const Ref ref : constraint.refs) {
      if (role(ref) == wanted) ordered.push_back(ref);
    }
  }
  return ordered;
}

}  // namespace inkcad
