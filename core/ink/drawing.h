#pragma once

#include "core/ink/piece.h"
#include "core/sketch/sketch.h"

namespace inkcad {

/// A stroke as the canvas hands it over.
struct PenStroke {
  Stroke samples;    ///< In millimetres.
  double pixel = 1;  ///< Millimetres in a screen pixel while it was drawn: a hand's errors are in pixels.
};

/// A recent primitive, which the next stroke may still carry on.
struct OpenPiece {
  Id primitive = 0;
  std::shared_ptr<const Piece> piece;  ///< In pixels of `Drawing::openPixel`.
};

/// A sketch while it is being drawn. A value, like the sketch.
struct Drawing {
  Sketch sketch;
  std::vector<OpenPiece> open;
  double openPixel = 1;
};

}  // namespace inkcad
