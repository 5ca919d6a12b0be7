#pragma once

#include <QPainter>

#include "widgets/marks/occupancy.h"
#include "widgets/paint/theme.h"

namespace inkcad {

/// Paints constraints that are no longer in the sketch as struck-out badges, beside what they held.
void paintDropped(QPainter& painter, const Sketch& sketch, const Frame& frame, Occupancy occupancy,
                  std::span<const Constraint> dropped, const Theme& theme);

}  // namespace inkcad
