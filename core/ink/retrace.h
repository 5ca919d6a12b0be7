#pragma once

#include "core/ink/piece.h"
#include "core/sketch/sketch.h"

namespace inkcad {

/// What is left of a piece without the stretches that only go over the sketch's solid edges again.
/// The piece is in screen pixels of `pixel` millimetres each.
std::vector<Piece> withoutRetracing(const Piece& piece, const Sketch& sketch, double pixel);

}  // namespace inkcad
