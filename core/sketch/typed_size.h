#pragma once

#include "core/sketch/constraint.h"
#include "core/sketch/units.h"

namespace inkcad {

/// Takes `r`, or `d` or a diameter sign, off the front of the text, and says which it was.
std::optional<ConstraintType> takeRoundSign(std::string_view& text);

/// The dimension with the value that the text gives. A sign in front makes a round's size its radius or its
/// diameter. Throws an `Error` that says what is wrong with the text.
Constraint withTypedValue(Constraint dimension, std::string_view text, Unit unit);

}  // namespace inkcad
