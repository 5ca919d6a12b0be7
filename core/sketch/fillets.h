#pragma once

#include <array>
#include <map>

#include "core/sketch/sketch.h"

namespace inkcad {

// Where curves meet, and which arcs are no more than rounded corners.

/// The ends of two curves that are joined.
using Joint = std::array<Ref, 2>;

/// For each end that is joined to exactly one other, that other. Where solid curves meet, construction
/// geometry does not count.
std::map<Ref, Ref> partnersOfEnds(const Sketch& sketch);

/// The curve, running towards this end of it.
Shape towards(const Sketch& sketch, Ref end);

/// How far the way turns at a joint, from the first curve into the second.
double turnAt(const Sketch& sketch, const Joint& joint);

/// Where the curves on either side of this one would meet without it.
std::optional<Vec2> sharpCornerOf(const Sketch& sketch, const std::map<Ref, Ref>& partners, Id curve);

/// The arcs that round off a corner smoothly.
class Fillets {
 public:
  explicit Fillets(const Sketch& sketch);

  /// For each fillet, the ends of the two curves beside it.
  const std::map<Id, Joint>& all() const { return beside_; }

  /// Whether it is the radius or the diameter of one.
  bool areSizedBy(const Constraint& constraint) const;

 private:
  std::map<Id, Joint> beside_;
};

}  // namespace inkcad
