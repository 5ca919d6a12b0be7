#pragma once

#include <opencv2/core/mat.hpp>

#include "ml/picture/bitmap.h"

namespace inkcad {

/// The picture in three opaque channels, dark on light. If it shows a whole sheet lying on something
/// darker, only that sheet, as seen from straight above.
cv::Mat pageOf(const Bitmap& picture);

}  // namespace inkcad
