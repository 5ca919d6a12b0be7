#pragma once

#include "core/geometry/shape.h"
#include "core/ink/stroke.h"

namespace inkcad {

/// One primitive as it was drawn: its fit, and the runs of ink that it explains. In screen pixels.
struct Piece {
  Shape shape;
  bool construction = false;
  std::vector<Stroke> ink;

  bool operator==(const Piece&) const = default;
};

/// The root mean square distance from the pieces' ink to their shapes.
double roughnessOf(std::span<const Piece> pieces);

/// Short enough to be one dash of a dashed curve.
bool isDashSized(const Piece& piece);

/// Whether two pieces might be parts of one primitive: one runs on from the other, as the next dash
/// or after a lifted pen, or goes over it again. Generous, since the network has the last word.
bool mayContinue(const Piece& a, const Piece& b);

}  // namespace inkcad
