#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

struct Component;

struct Solution {
  Sketch sketch;                ///< Solved; exactly as it was given if anything conflicts.
  std::vector<Id> conflicting;  ///< The constraints that cannot hold together, of every conflict.
  bool spoils = false;          ///< They could, but only by turning the shape inside out or crushing it.

  bool solved() const { return conflicting.empty(); }
};

/// Makes every constraint hold, and updates the driven dimensions. Sizes are met as typed ones are, by
/// `reach`. A conflict is named by a smallest set, sizes first.
Solution solve(const Sketch& sketch);

/// By the least movement in one go, which suits geometry that is nearly right. Parts whose constraints hold
/// are not touched. For a conflict it names only suspects: what is left unmet, or holds what collapsed.
Solution solveDirectly(const Sketch& sketch);

/// Whether that would succeed for these constraints alone.
bool canHold(const Sketch& sketch, const Component& component);

/// With each driven dimension's value brought up to date.
Sketch withReferencesMeasured(Sketch sketch);

/// Radians, or shares of the sketch's size. Rounding can leave a sliver of an arc between the two.
inline constexpr double kSolved = 1e-9;
inline constexpr double kNearlySolved = 1e-8;

bool isSolved(const Sketch& sketch, double tolerance = kSolved);

/// The driving constraints that are further than this from holding.
std::vector<Constraint> unmetIn(const Sketch& sketch, double tolerance);

}  // namespace inkcad
