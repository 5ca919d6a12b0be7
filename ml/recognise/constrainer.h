#pragma once

#include "ml/recognise/networks.h"

namespace inkcad {

enum class Inference : std::uint8_t { All, OwnJoins };

/// See `Scene`.
struct Handiwork {
  double pixel = 1;
  double roughness = 0;
};

/// Constrains and solves primitives that were just drawn, given in rising order, beside those with
/// lower ids. New geometry yields to old.
Sketch constrainDrawn(const Networks& networks, Sketch sketch, std::span<const Id> fresh, Handiwork hand,
                      Inference inference = Inference::All);

/// Infers constraints for a whole sketch, which must be solved, and keeps those that it has.
Sketch constrainSketch(const Networks& networks, const Sketch& sketch);

}  // namespace inkcad
