#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

struct Reached {
  Sketch sketch;
  bool keepsLayout = true;  ///< Nothing crosses that did not, and everything is in the loops that it was in.
};

/// The way by which every new size is met, in a file or in the window. The goals drive the sketch, and are
/// all that does not hold in it.
///
/// As little as possible is changed: a fillet's corner, or else what is linked to the goals. Where that
/// would spoil the part, what has no size is stretched along with them, or in the end scaled. Gives
/// nothing if no way gets there without turning a loop inside out.
std::optional<Reached> reach(const Sketch& sketch, std::span<const Constraint> goals);

}  // namespace inkcad
