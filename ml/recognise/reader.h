#pragma once

#include "ml/recognise/networks.h"
#include "ml/recognise/refit.h"

namespace inkcad {

/// Reads ink in one window at its own scale. In screen pixels; no stroke may be empty.
Reading readWindow(const Networks& networks, const std::vector<Stroke>& strokes);

/// The primitives in one stroke, in the order drawn. A stroke too rich for one window is read in parts.
std::vector<Piece> readStroke(const Networks& networks, const Stroke& stroke);

}  // namespace inkcad
