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

struct Freedom {
  int degrees = 0;
  std::vector<Id> redundant;  ///< Constraints that add nothing to earlier ones.
};

/// The sketch must be solved.
Freedom analyse(const Sketch& sketch);

/// Whether every constraint holds, to a billionth of the sketch's size.
bool isSolved(const Sketch& sketch);

}  // namespace inkcad
