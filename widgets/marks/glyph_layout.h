#pragma once

#include "widgets/marks/occupancy.h"

namespace inkcad {

/// A constraint's badge beside one of its operands.
struct Glyph {
  Id constraint = 0;
  QRectF box;
};

/// Glyphs cover neither each other nor geometry; those that find no room are left out, newest
/// constraints first. An end-to-end join has none, as the dot on the ends already shows it.
std::vector<Glyph> layOutGlyphs(const Sketch& sketch, const Frame& frame, Occupancy& occupancy);

}  // namespace inkcad
