#pragma once

#include "ml/relations/features.h"
#include "ml/training/generator/figure.h"
#include "ml/training/random.h"

namespace inkcad {

/// A scene of inexact geometry, labelled with every relation that holds in the exact geometry.
/// Designers write one shape with many different constraints, but all agree on what holds.
struct ConstraintExample {
  SceneFeatures features;
  std::vector<float> holds;
  std::vector<float> weights;
};

/// Either the whole figure with its parameters disturbed, or a few of its strokes as a hand adds them.
std::vector<ConstraintExample> constraintExamples(const Figure& figure, Random& random);

/// Moves each parameter by up to `amount`.
Shape disturbed(const Shape& shape, double amount, Random& random);

}  // namespace inkcad
