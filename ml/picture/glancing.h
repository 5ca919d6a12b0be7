#pragma once

#include "core/ink/piece.h"
#include "ml/picture/ink_map.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// Reads the part of the map that these strokes were traced from as one image, which tells apart lines
/// that touch or run together. The strokes are in units of `pixel` map pixels, and so is the result.
std::vector<Piece> readAsImage(const Networks& networks, const InkMap& map,
                               const std::vector<Stroke>& strokes, double pixel);

}  // namespace inkcad
