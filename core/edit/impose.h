#pragma once

#include <map>

#include "core/edit/edit.h"

namespace inkcad {

/// Adds a person's constraints, or changes those that have an id. Inferred ones give way if they must,
/// the loosest guesses first and never a join. Any other conflict throws a `Conflict`.
Edited impose(const Sketch& sketch, std::span<const Constraint> constraints);

struct Sized {
  Edited edited;
  std::vector<Id> ids;                 ///< For each size, its constraint; 0 if it was refused.
  std::map<size_t, Conflict> refused;  ///< Why, by the size's index.
};

/// Applies sizes together, which all refer to the drawing as it is. One that has no true size yet is first
/// scaled by their median ratio, in which fillets have no say. Of sizes that conflict, those furthest from
/// the drawing's proportions are refused, and the rest hold. Throws an `Error` only if a size applies to
/// nothing, or the drawing cannot be scaled.
Sized driveSizes(const Drawing& drawing, std::span<const Constraint> sizes);

/// The same for one size that a person typed, which throws if it is refused.
Edited driveSize(const Drawing& drawing, const Constraint& dimension);

/// A size left as measured: it drives if it can without displacing anything, and else is a reference.
Edited keepSize(Sketch sketch, Constraint dimension);

}  // namespace inkcad
