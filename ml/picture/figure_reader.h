#pragma once

#include "ml/picture/ink_map.h"
#include "ml/picture/read_picture.h"

namespace inkcad {

/// Map pixels in a screen pixel, if these lines had been drawn on a screen.
double screenPixelOf(const std::vector<Stroke>& strokes, double lineWidth);

/// Whether the lines are so broad for their extent that a raster loses nothing of them.
bool fitsOneImage(const std::vector<Stroke>& strokes, double lineWidth);

/// The constrained sketch of one figure's lines. Both are in the map's pixels.
std::optional<Sketch> readFigure(const Networks& networks, const InkMap& map,
                                 const std::vector<Stroke>& strokes, const Progress& progress);

}  // namespace inkcad
