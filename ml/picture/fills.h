#pragma once

#include <opencv2/core/mat.hpp>

#include "core/ink/stroke.h"

namespace inkcad {

/// What is too broad to be taken for a line against the paper close by.
struct Fills {
  cv::Mat filled;             ///< Bytes: not 0 on a filled shape.
  std::vector<Stroke> edges;  ///< Of those shapes, in pixels with y up.
  cv::Mat broadLines;         ///< Bytes: not 0 on what is long for its breadth, as a marker's line is.
};

/// `paper` is `grey` without what is thinner than `reach`. What reaches the picture's edge is a table or a
/// shadow.
Fills fillsIn(const cv::Mat& grey, const cv::Mat& paper, int reach);

}  // namespace inkcad
