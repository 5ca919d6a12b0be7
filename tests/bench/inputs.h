#pragma once

#include "core/ink/drawing.h"
#include "ml/training/random.h"

namespace inkcad::testing {

/// Generated parts of about 60 mm in a square grid, with their own constraints and each tied to the one
/// before, so that all is one connected sketch. It has exactly this many primitives.
Sketch tiledParts(std::int64_t primitives);

/// A square grid of plates with round corners and two holes, ten primitives each, in one connected sketch.
/// It has only constraints that SolveSpace has too, and none that is redundant.
Sketch linkedPlates(std::int64_t primitives);

/// The same with a stroke of ink for every primitive.
Drawing inkedPlates(std::int64_t primitives);

/// One stroke in pixels by a random hand, of 1 to 8 primitives, that starts at the origin.
Stroke anyStroke(Random& random);

}  // namespace inkcad::testing
