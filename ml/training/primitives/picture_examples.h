#pragma once

#include "ml/training/primitives/primitive_examples.h"

namespace inkcad {

/// Small pictures of the whole figure. By a hand, the truth is what the ink shows. Under the paper's noise
/// it is the figure itself, so that the network learns to undo the noise.
std::vector<PrimitiveExample> pictureExamples(const Figure& figure, bool training, Random& random);

}  // namespace inkcad
