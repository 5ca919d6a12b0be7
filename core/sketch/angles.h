#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

// Which of the four corners between two lines an angle means.

/// The directions of a corner's two arms, with unit length.
std::array<Vec2, 2> directionsOf(const Sketch& sketch, const Constraint& angle, Arms corner);

/// The corner that lies towards the angle's label, or without one, towards its lines.
Arms cornerFacing(const Sketch& sketch, const Constraint& angle);

/// The one that the angle stores. Failing that, one that has its value; or the corner between lines that
/// share an end; or the one that comes nearest to its value.
Arms cornerOf(const Sketch& sketch, const Constraint& angle);

/// An angle with its corner stored. Any other constraint comes back as it is.
Constraint withCorner(const Sketch& sketch, Constraint constraint);

/// The same for an angle that may be any turn: 225 degrees become the 135 between the same arms, and lines
/// that are held at 180 become parallel.
Constraint asCorner(const Sketch& sketch, Constraint angle);

}  // namespace inkcad
