#pragma once

#include <QPainter>

#include "widgets/paint/frame.h"
#include "widgets/paint/theme.h"

namespace inkcad {

/// Fills the background, with a grid in round units, the axes and the numbers along two edges.
void paintGrid(QImage& image, const Frame& frame, const Theme& theme);

}  // namespace inkcad
