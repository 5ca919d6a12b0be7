#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "ml/training/random.h"

namespace inkcad::testing {

/// Checks a property on the same cases in every run, unless `RC_PARAMS` asks for others.
template <class Property>
void check(const Property& property) {
  setenv("RC_PARAMS", "seed=1", 0);
  EXPECT_TRUE(rc::check(property));
}

/// Inside a property: a number that RapidCheck picks, and shrinks on failure.
inline double anyNumber(double low, double high) {
  constexpr int kSteps = 1'000'003;
  return low + (high - low) * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, kSteps)) / kSteps;
}

inline Vec2 anyPoint() { return {anyNumber(-100, 100), anyNumber(-100, 100)}; }
inline Random anyRandom() { return Random(static_cast<std::uint64_t>(anyNumber(0, 1e6))); }

}  // namespace inkcad::testing
