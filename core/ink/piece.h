#pragma once

#include "core/geometry/shape.h"
#include "core/ink/stroke.h"

namespace inkcad {

/// One primitive as it was drawn: its fit, and the runs of ink that it explains. In screen pixels.
struct Piece {
  Shape shape;
  bool construction = false;
  std::vector<Stroke> ink;
  bool wholeStroke = false;  ///< It was all of one stroke, as a dash is.

  bool operator==(const Piece&) const = default;
};

inline constexpr double kLongestDash = 90;  ///< Pixels.

/// The root mean square distance from the pieces' ink to their shapes.
double roughnessOf(std::span<const Piece> pieces);

// These two only pick what the network is shown together, so they are generous.

/// Whether one piece runs on from the other after a lifted pen, or goes over it again.
bool mayContinue(const Piece& a, const Piece& b);

/// Whether a short stroke follows on, across a gap, from a dash or a dashed curve.
bool mayBeNextDash(const Piece& earlier, const Piece& dash);

}  // namespace inkcad
