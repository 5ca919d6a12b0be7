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

/// Of lone free curves by a random hand, those that become one spline within 2% of their size of the ink.
double scoreFreeCurves(const Networks& networks, int curves);

}  // namespace inkcad::testing
