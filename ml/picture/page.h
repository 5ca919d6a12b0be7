#pragma once

#include <opencv2/core/mat.hpp>

#include "ml/picture/bitmap.h"

namespace inkcad {

struct SheetView {
  cv::Mat colours;       ///< Three opaque channels, dark on light.
  bool slanted = false;  ///< The sheet was seen in perspective, which no scanner does.
};

/// If `straighten`, and the picture shows a whole sheet lying on something darker, only that sheet, as seen
/// from straight above. Unless it was slanted, its pixels keep their size.
SheetView sheetViewOf(const Bitmap& picture, bool straighten);

}  // namespace inkcad
