#pragma once

#include "core/sketch/fillets.h"
#include "core/solver/component.h"

namespace inkcad {

/// New radii for fillets, with the rest of the part held still. The curves beside a fillet only get longer
/// or shorter; points, holes and construction lines follow if they are tied to it.
class CornerAlone {
 public:
  /// `radii` drive the sketch, and are all that does not hold in it.
  CornerAlone(const Sketch& sketch, const Fillets& fillets, std::span<const Constraint> radii);

  /// Nothing if the corners are free to change alone. Otherwise the constraints that tie them to the rest.
  std::optional<std::vector<Id>> ties() const;

  /// Nothing if they are tied, or if the curves beside them are too short.
  std::optional<Sketch> solve() const;

 private:
  Sketch given_;
  Sketch pinned_;   ///< With a twin, which stands still, for each curve that may only partly move.
  Component held_;  ///< Without the radii.
  std::vector<Constraint> radii_;
};

}  // namespace inkcad
