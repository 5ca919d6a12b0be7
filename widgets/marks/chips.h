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
/// Where there is no room for that row, it lies by the end of the stroke.
/// They keep clear of geometry, so that a tap is never in doubt.
std::vector<Chip> layOutChips(const std::vector<Alternative>& alternatives, const Stroke& stroke,
                              const Frame& frame, Occupancy occupancy);

void paintChip(QPainter& painter, const Chip& chip, bool hovered, const Viewport& viewport,
               const Theme& theme);

}  // namespace inkcad
