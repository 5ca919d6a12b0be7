#pragma once

#include "core/edit/edit.h"
#include "core/sketch/units.h"

namespace inkcad {

/// Adds sizes, rounded in this unit, until nothing can move.
Edited defineFully(const Sketch& sketch, Unit unit);

/// The nearest round number of the unit, in millimetres, in steps of at most `step`.
double rounded(double length, double step, Unit unit);

}  // namespace inkcad
