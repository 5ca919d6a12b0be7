#pragma once

#include "ml/recognise/networks.h"

namespace inkcad::testing {

// Percentages over generated drawings, from seeds that training does not use.

struct ReadingScore {
  double primitives = 0;   ///< F1: the right kind and flag, near the right place.
  double constraints = 0;  ///< F1 of the figure's constraints that hold in the result, and the result's that
                           ///< hold in the figure.
  double solved = 0;
};

ReadingScore scoreReading(const Networks& networks, int drawings);

struct StrokeScore {
  double first = 0;       ///< Strokes whose best reading has exactly the figure's lines, arcs and circles.
  double amongThree = 0;  ///< Those where one of the best three has.
};

enum class Outlines : std::uint8_t { Combs, Gears, Spanners, Any };

/// Of outlines that a random hand draws in one stroke. Combs, gears and spanners are drawn with some care,
/// and large enough that no primitive is under 12 pixels long.
StrokeScore scoreOutlines(const Networks& networks, Outlines family, int count);

/// Of lone free curves by a random hand, those that become one spline within 2% of their size of the ink.
double scoreFreeCurves(const Networks& networks, int curves);

}  // namespace inkcad::testing
