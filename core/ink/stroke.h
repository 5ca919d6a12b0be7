#pragma once

#include <vector>

#include "core/geometry/bounds.h"

namespace inkcad {

struct InkSample {
  Vec2 at;
  double timeMs = 0;
  bool operator==(const InkSample&) const = default;
};

/// From pen-down to pen-up. Points and times may repeat.
using Stroke = std::vector<InkSample>;

double lengthOf(const Stroke& stroke);
Bounds boundsOf(const Stroke& stroke);
Bounds boundsOf(const std::vector<Stroke>& strokes);
std::vector<Vec2> pointsOf(const Stroke& stroke);
std::vector<Vec2> pointsOf(const std::vector<Stroke>& strokes);

/// About the origin.
Stroke scaled(Stroke stroke, double factor);

/// Evenly spaced samples at most `spacing` apart, both ends included, with times interpolated.
Stroke resampled(const Stroke& stroke, double spacing);

}  // namespace inkcad
