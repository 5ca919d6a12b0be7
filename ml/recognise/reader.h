#pragma once

#include "ml/recognise/networks.h"
#include "ml/recognise/refit.h"

namespace inkcad {

/// A quick reading takes one look at each window and no closer ones.
enum class Care : std::uint8_t { Quick, Thorough };

/// Reads ink in one window at its own scale. In screen pixels; no stroke may be empty.
Reading readWindow(const Networks& networks, const std::vector<Stroke>& strokes, Care care = Care::Quick);

/// The primitives in one stroke, in the order drawn. A stroke too rich for one window is read in parts.
std::vector<Piece> readStroke(const Networks& networks, const Stroke& stroke, Care care = Care::Thorough);

}  // namespace inkcad
