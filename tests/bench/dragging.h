#pragma once

#include "core/sketch/sketch.h"

namespace inkcad::testing {

/// In `linkedPlates`, this point moves a row and a column of plates.
inline constexpr Ref kHeld{1, Part::Start};

/// The pointer goes round a small circle through where the point was.
inline Vec2 pointerAt(int step) { return Vec2{5, 0} + heading(0.1 * step) * 5; }

}  // namespace inkcad::testing
