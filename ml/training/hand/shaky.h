#pragma once

#include "ml/training/hand/hand.h"

namespace inkcad {

/// The paper's noise: each primitive is one line, pushed sideways by its own Matérn 3/2 process with
/// its ends left loose. The figure has unit size; `strength` 1 is the paper's.
HandDrawing drawShakily(const Figure& figure, double strength, Random& random);

}  // namespace inkcad
