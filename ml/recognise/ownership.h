#pragma once

#include "core/ink/joins.h"

namespace inkcad {

/// A stroke's samples in raster pixels, about one apart.
struct Path {
  explicit Path(std::vector<Vec2> samples);

  std::vector<Vec2> points;
  std::vector<Vec2> directions;
};

struct Ownership {
  std::vector<int> owners;  ///< For each sample, a place among the shapes, or `kStray`.
  double cost = 0;          ///< Mostly the sum of the squared distances.
};

/// What it costs for the pen to pass from one shape to another.
inline constexpr double kSwitchCost = 6;

/// Gives each sample to a shape, in runs, by the Viterbi method. Only a short hook at either end may
/// be left stray. There must be at least one shape and one sample.
Ownership shareOut(const Path& path, std::span<const Shape> shapes);

}  // namespace inkcad
