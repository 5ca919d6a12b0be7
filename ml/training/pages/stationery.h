#pragma once

#include "ml/training/pages/look.h"
#include "ml/training/pages/plates.h"

namespace inkcad::pages {

/// Draws what was there before the pen: the sheet with its ruling, holes, binding and wear, the table, what
/// lies on it, and shadows. Returns the part of the sheet that is in view and free to draw on.
Bounds drawStationery(Plates& plates, Medium medium, double inkStrength, Random& random);

}  // namespace inkcad::pages
