#pragma once

#include <QPainter>

#include "core/edit/alternatives.h"
#include "widgets/marks/occupancy.h"
#include "widgets/paint/theme.h"

namespace inkcad {

/// A button on the canvas for another reading of the latest stroke.
struct Chip {
  Alternative alternative;
  QRectF box;
};

/// One for a place in the stroke lies beside that place, and the others in a row beside all of it.
/// They keep clear of geometry, so that a tap is never in doubt.
std::vector<Chip> layOutChips(const std::vector<Alternative>& alternatives, const Bounds& stroke,
                              const Frame& frame, Occupancy occupancy);

/// `number` is its key.
void paintChip(QPainter& painter, const Chip& chip, size_t number, bool hovered, const Viewport& viewport,
               const Theme& theme);

}  // namespace inkcad
