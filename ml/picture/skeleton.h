#pragma once

#include "core/geometry/vec2.h"
#include "ml/picture/ink_map.h"

namespace inkcad {

/// A stretch of the lines' middles between two forks or ends, or a ring. In map pixels, y down.
struct Branch {
  static constexpr int kNone = -1;

  std::vector<Vec2> points;  ///< One for a dot.
  int from = kNone;          ///< The number of the fork at its first point, unless that is a free end.
  int to = kNone;
};

std::vector<Branch> skeletonOf(const cv::Mat& mask);

}  // namespace inkcad
