#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// A row of holes is held level and evenly spaced by constraints that each name two or three of them, so it
/// would fall apart when one is erased. This restates, among those that are left, what `before` settled.
void keepRows(Sketch& sketch, const Sketch& before);

}  // namespace inkcad
