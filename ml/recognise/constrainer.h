#pragma once

#include "ml/recognise/networks.h"

namespace inkcad {

enum class Inference : std::uint8_t { All, Joins };

/// The scene's sketch with its new primitives constrained and solved. New geometry yields to old.
Sketch constrainScene(const Networks& networks, const Scene& scene, Inference inference = Inference::All);

/// Infers constraints for a whole sketch, which must be solved, and keeps those that it has.
Sketch constrainSketch(const Networks& networks, const Sketch& sketch);

}  // namespace inkcad
