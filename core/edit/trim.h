#pragma once

#include "core/edit/edit.h"

namespace inkcad {

/// A place on a curve.
struct Snip {
  Id curve = 0;
  Vec2 at;
};

/// The stretch around the place, up to the nearest curves that cross or touch it; all of it if none do.
Shape stretchAt(const Sketch& sketch, Snip snip);

/// Removes those stretches, and ties the new ends to the curves that they stop at.
Edited trim(Sketch sketch, std::span<const Snip> snips);

}  // namespace inkcad
