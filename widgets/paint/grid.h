#pragma once

#include <QPainter>

#include "widgets/canvas/viewport.h"

namespace inkcad {

/// Fills the background, with a grid in round millimetres, the axes and the numbers along two edges.
void paintGrid(QPainter& painter, const Viewport& viewport, QSizeF size);

}  // namespace inkcad
