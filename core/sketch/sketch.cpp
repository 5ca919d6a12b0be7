#include "core/sketch/sketch.h"

#include <unordered_set>

#include "core/geometry/curves.h"

namespace inkcad {

void Sketch::setShape(Id id, const Shape& shape) { setShapes({{.shape = shape, .id = id}}); }

void Sketch::setShapes(std::vector<Primitive> moved) {
  std::erase_if(moved, [this](const Primitive& primitive) { return primitive.shape == shape(primitive.id); });
  for (Primitive& primitive : moved) primitive.construction = primitives_.find(primitive.id)->construction;
  primitives_.replace(moved);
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
  static const Shape kOriginShape = Point{};
  return id == kOrigin ? kOriginShape : primitives_.find(id)->shape;
}

void Sketch::transform(double factor, Vec2 offset) {
  std::vector<Primitive> moved;
  for (const Primitive& primitive : primitives()) {
    const Shape larger = scaled(primitive.shape, factor);
    moved.push_back({.shape = offset == Vec2{} ? larger : translated(larger, offset), .id = primitive.id});
  }
  setShapes(std::move(moved));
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
    const bool onlySplineEndsAreTangent = constraint.type == ConstraintType::Tangent &&
                                          role(ref) == Role::Point && !isSpline(shape(ref.primitive));
    if (circleHasNoMiddle || onlyPointsHaveDirection || onlySplineEndsAreTangent) return false;
    roles.push_back(role(ref));
  }
  return accepts(constraint.type, roles);
}

std::vector<Ref> Sketch::orderedRefs(const Constraint& constraint) const {
  std::vector<Ref> ordered = constraint.refs;
  for (size_t i = 1; i < ordered.size(); ++i) {
    for (size_t k = i; k > 0 && role(ordered[k]) < role(ordered[k - 1]); --k)
      std::swap(ordered[k], ordered[k - 1]);
  }
  return ordered;
}

}  // namespace inkcad
