#pragma once

#include "core/edit/edit.h"

namespace inkcad {

/// Adds a person's constraints, or changes those that have an id. Inferred ones give way if they must,
/// the loosest guesses first and never a join. Any other conflict throws a `Conflict`.
Edited impose(const Sketch& sketch, std::span<const Constraint> constraints);

/// A size that a person typed. The first length of a drawing that has no true size scales all of it.
Edited driveSize(const Drawing& drawing, const Constraint& dimension);

/// A size left as measured: it drives if it can without displacing anything, and else is a reference.
Edited keepSize(Sketch sketch, Constraint dimension);

}  // namespace inkcad
