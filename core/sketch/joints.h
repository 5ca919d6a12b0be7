#pragma once

#include <map>

#include "core/sketch/sketch.h"

namespace inkcad {

/// Which points the constraints hold together, and on which curves they hold them.
class Joints {
 public:
  Joints(Sketch sketch, std::span<const Constraint> constraints);
  explicit Joints(const Sketch& sketch);

  /// The same reference for all points that are held together.
  Ref representative(Ref point) const;

  /// A point that is held on both curves, if there is one.
  std::optional<Ref> contact(Id first, Id second) const;

 private:
  void add(const Constraint& constraint);
  std::vector<Ref> pointsOn(Id curve) const;

  Sketch sketch_;
  std::map<Ref, Ref> joinedTo_;
  std::multimap<Id, Ref> heldOn_;
};

/// A tangency is held at a spline's end. This gives the constraint with each whole open spline in it
/// replaced by the end that is meant: the nearest to the other curve, or of two, the one with the smaller
/// kink that is left to take out.
Constraint atSplineEnds(const Sketch& sketch, Constraint constraint);

}  // namespace inkcad
