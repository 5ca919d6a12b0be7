#pragma once

#include "widgets/marks/label.h"

namespace inkcad {

/// Where a person put it, or else in the first clear place beside its geometry. Nothing if it would
/// have to cover another. `whole` is the sketch's bounds.
std::optional<Label> findRoomFor(const Sketch& sketch, const Constraint& dimension, const Bounds& whole,
                                 const Frame& frame, const Occupancy& occupancy);

/// For a size that must be seen, however crowded or far off its place is.
Label labelInView(const Sketch& sketch, const Constraint& dimension, const Frame& frame,
                  const Occupancy& occupancy);

std::vector<Label> layOutLabels(const Sketch& sketch, const Frame& frame, Occupancy& occupancy);

}  // namespace inkcad
