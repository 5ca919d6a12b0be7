#pragma once

#include "core/edit/edit.h"

namespace inkcad {

struct Imposed {
  Sketch sketch;
  Id id = 0;                  ///< The constraint's. 0 if it follows from others and was left out.
  std::vector<Id> displaced;  ///< The guesses that gave way.
  bool keepsLayout = true;
};

/// Adds one constraint of a person's, or changes it if it has an id. Guesses in its way are dropped, the
/// loosest first and never a join. A size that other constraints settle at its value becomes a reference.
/// Throws a `Conflict` if it cannot hold.
Imposed imposeOne(const Sketch& sketch, const Constraint& wanted);

/// Adds it, or replaces the one with its id, as a size that only measures.
Id putAsReference(Sketch& sketch, Constraint dimension);

}  // namespace inkcad
