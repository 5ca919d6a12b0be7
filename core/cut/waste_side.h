#pragma once

#include "core/cut/regions.h"

namespace inkcad {

/// Throws a `KerfError` if the sketch can be read with the waste on another side of some edge.
void checkWasteSide(const Regions& regions);

}  // namespace inkcad
