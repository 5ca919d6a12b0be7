#pragma once

#include "core/sketch/constraint.h"

namespace inkcad {

struct Primitive {
  Shape shape;
  bool construction = false;
  Id id = 0;

  bool operator==(const Primitive&) const = default;
};

/// A value: cheap to copy, with stable ids. Millimetres, y up.
class Sketch {
 public:
  Id add(const Primitive& primitive) { return primitives_.add(primitive); }
  Id add(const Constraint& constraint) { return constraints_.add(constraint); }

  /// The item with the same id must be there.
  void replace(const Primitive& primitive) { primitives_.replace(primitive); }
  void replace(const Constraint& constraint) { constraints_.replace(constraint); }
  void setShape(Id id, const Shape& shape);

  /// The same for many, and far faster than one by one. Only ids and shapes are taken from them.
  void setShapes(std::vector<Primitive> moved);
  void setValue(Id dimension, double value);

  /// Scales every primitive about the origin, and then moves it. Dimensions keep their values.
  void transform(double factor, Vec2 offset = {});

  /// Their constraints go with them.
  void removePrimitives(std::span<const Id> ids);
  void removeConstraint(Id id) { constraints_.remove(id); }

  auto primitives() const { return primitives_.all(); }
  auto constraints() const { return constraints_.all(); }
  size_t primitiveCount() const { return primitives_.size(); }
  size_t constraintCount() const { return constraints_.size(); }

  const Primitive* findPrimitive(Id id) const { return primitives_.find(id); }
  const Constraint* findConstraint(Id id) const { return constraints_.find(id); }

  bool contains(Ref ref) const;

  /// The id must be a primitive's or `kOrigin`.
  const Shape& shape(Id id) const;
  Role role(Ref ref) const {
    return ref.part == Part::Whole ? roleOf(shape(ref.primitive), ref.part) : Role::Point;
  }
  Vec2 position(Ref ref) const { return positionOf(shape(ref.primitive), ref.part); }
  Bounds bounds() const;

  /// Whether the references exist and are operands that the type takes.
  bool isWellFormed(const Constraint& constraint) const;

  /// The references with points first, then lines, rounds and splines; like roles keep their order.
  std::vector<Ref> orderedRefs(const Constraint& constraint) const;

  /// Copies, so that the sketch may be changed while they are gone through.
  std::vector<Constraint> constraintsOn(Id primitive) const;

  bool operator==(const Sketch&) const = default;

 private:
  SharedTable<Primitive> primitives_;
  SharedTable<Constraint> constraints_;
};

}  // namespace inkcad
