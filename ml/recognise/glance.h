#pragma once

#include "ml/recognise/networks.h"

namespace inkcad {

struct Seen {
  Primitive primitive;
  double presence = 0;
};

/// What may be in a raster of plain ink, in its pixels, surest first. Without a pen's hints one look is
/// often wrong, so the raster is shown turned and mirrored, and the views vote.
/// Votes fainter than `faintest` are not counted.
std::vector<Seen> glanceAt(const Networks& networks, const Raster& raster, float faintest = 0.03F);

}  // namespace inkcad
