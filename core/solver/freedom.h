#pragma once

#include <unordered_set>

#include "core/sketch/sketch.h"

namespace inkcad {

// Every sketch here must be solved.

/// How much of its own a row of unit length must have, beside others, to count as adding to them.
inline constexpr double kClearlyIndependent = 2e-4;

struct Freedom {
  int degrees = 0;
  std::vector<Id> redundant;       ///< Constraints that add nothing to earlier ones.
  std::unordered_set<Id> defined;  ///< Primitives that cannot move at all.
};

Freedom analyse(const Sketch& sketch);

/// How one more constraint stands to those that drive the sketch.
struct Bearing {
  bool adds = false;         ///< Some of what it asks is still free.
  bool clashes = false;      ///< Some of what it asks is already settled otherwise.
  std::vector<Id> supports;  ///< The constraints that settle it.
};

Bearing bearingOf(const Sketch& sketch, const Constraint& constraint);

/// Of constraints that all hold, those that add nothing to the sketch's own.
std::vector<Constraint> impliedOnes(const Sketch& sketch, std::vector<Constraint> candidates);

/// Of constraints that all hold, those that each add something to the sketch's own and to the ones before.
std::vector<Constraint> independentOnes(const Sketch& sketch, std::span<const Constraint> candidates,
                                        double least = kClearlyIndependent);

}  // namespace inkcad
