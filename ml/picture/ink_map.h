#pragma once

#include <opencv2/core/mat.hpp>

#include "core/ink/stroke.h"

namespace inkcad {

/// The drawing on a page, without the paper, its light and its ruling.
struct InkMap {
  cv::Mat darkness;           ///< Floats: 0 for paper and about 1 in the middle of a line.
  cv::Mat mask;               ///< Bytes: not 0 on ink.
  std::vector<Stroke> edges;  ///< Of filled shapes, with y up. They are not in the mask.
  double lineWidth = 0;       ///< In this map's pixels; 0 if there is no ink.
  double pixel = 1;           ///< Pixels of the page in one of this map's.
};

InkMap inkMapOf(const cv::Mat& page);

}  // namespace inkcad
