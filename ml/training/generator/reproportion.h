#pragma once

#include "ml/training/generator/figure.h"
#include "ml/training/random.h"

namespace inkcad {

/// The same design in other proportions, so that a few thousand real sketches cannot be learned by heart.
/// Joins, tangents, level and upright lines and mirror symmetry all still hold.
Figure reproportioned(Figure figure, Random& random);

}  // namespace inkcad
