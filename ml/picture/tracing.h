#pragma once

#include "core/ink/stroke.h"
#include "ml/picture/skeleton.h"

namespace inkcad {

/// The strokes that a pen might have made: straight on where lines cross, and round a corner only where
/// there is no other way. In map pixels with y up, and without times.
std::vector<Stroke> strokesOf(std::vector<Branch> branches, double lineWidth);

}  // namespace inkcad
