#pragma once

#include "ml/recognise/refit.h"

namespace inkcad {

/// Takes out of one stroke's reading what no one would mean: a sliver at either end, sides along a
/// circle, and pieces that are one round for all that this hand can show.
void makePlainer(Reading& reading);

}  // namespace inkcad
