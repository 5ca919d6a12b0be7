#pragma once

#include "core/edit/corners.h"

namespace inkcad {

// Edits that take the ink for something else than the recogniser did.

/// The ink that a primitive was read from; none if it was not drawn.
std::vector<Vec2> inkOf(const Drawing& drawing, Id primitive);

/// The radius with which the latest stroke went round a corner, or 0.
double drawnRadiusAt(const Drawing& drawing, const Joint& corner);

/// Turns a line into an arc, bowed as its ink is; or an arc into a line, or into its circle.
Edited reshape(const Drawing& drawing, Id primitive, Kind kind);

/// Drops the guesses on these primitives, all but their joins, and lets them fall back onto their ink.
Edited asDrawn(const Drawing& drawing, std::span<const Id> ids);

}  // namespace inkcad
