#pragma once

#include <algorithm>
#include <limits>

#include "core/geometry/vec2.h"

namespace inkcad {

struct Bounds {
  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Vec2 min{kFar, kFar};
  Vec2 max{-kFar, -kFar};

  void add(Vec2 p) { add(Bounds{p, p}); }
  void add(const Bounds& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  bool empty() const { return min.x > max.x; }
  Vec2 size() const { return empty() ? Vec2{} : max - min; }
  Vec2 center() const { return empty() ? Vec2{} : (min + max) / 2; }
  double longSide() const { return std::max(size().x, size().y); }

  /// The clear space between two boxes along each axis; 0 where their ranges overlap.
  Vec2 gapTo(const Bounds& other) const {
    return {std::max({0.0, other.min.x - max.x, min.x - other.max.x}),
            std::max({0.0, other.min.y - max.y, min.y - other.max.y})};
  }
};

}  // namespace inkcad
