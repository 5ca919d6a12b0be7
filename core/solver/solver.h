#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

struct Solution {
  Sketch sketch;                ///< Solved; exactly as it was given if anything conflicts.
  std::vector<Id> conflicting;  ///< The constraints that cannot hold together, of every conflict.

  bool solved() const { return conflicting.empty(); }
};

/// Makes every constraint hold by the least movement, and updates the driven dimensions.
/// Parts whose constraints already hold are not touched.
Solution solve(const Sketch& sketch);

/// The same without the slow second try in small steps.
Solution solveDirectly(const Sketch& sketch);

/// With each driven dimension's value brought up to date.
Sketch withReferencesMeasured(Sketch sketch);

/// Radians, or shares of the sketch's size. Rounding can leave a sliver of an arc between the two.
inline constexpr double kSolved = 1e-9;
inline constexpr double kNearlySolved = 1e-8;

bool isSolved(const Sketch& sketch, double tolerance = kSolved);

}  // namespace inkcad
