#pragma once

#include "core/sketch/fillets.h"

namespace inkcad {

// How inferred constraints give way to a person's own.

/// They do so in this order.
enum class Firmness : std::uint8_t { Chance, Likeness, Placement, Form, Firm };

Firmness firmnessOf(const Sketch& sketch, const Constraint& guess);

/// Whether the guess is dropped rather than let a fillet's radius move the rest of the part. Those that
/// make fillets alike stay, and so do those on a fillet's centre, by which it was then placed.
bool yieldsToAFillet(const Sketch& sketch, const Fillets& fillets, const Constraint& guess);

/// A driven constraint takes no part in solving, so that flag also sets one aside for a while.
void setAside(Sketch& sketch, Id id, bool aside);

/// `equal` was set aside so that one round can have a size of its own. The holes that were tied to that
/// round stay with the rest.
void keepOtherHolesAlike(Sketch& sketch, const Constraint& equal, Ref own);

/// `guess` was set aside. If it held a hole in a fillet's centre, the like holes in other fillets are no
/// more meant to be there: they are let go too, and kept in line with each other. Returns their guesses.
std::vector<Id> keepHolesInPattern(Sketch& sketch, const Constraint& guess);

}  // namespace inkcad
