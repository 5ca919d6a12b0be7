#pragma once

#include "core/cut/paths.h"

namespace inkcad {

/// Moves the edge of the material into the waste by half the kerf, so that parts come out at their drawn
/// size. Dividers and open paths stay, but in the waste they stop short of the material. Throws a `KerfError`
/// if the waste side is unclear, or the beam is too wide for a hole or a gap.
std::vector<CutPath> kerfedPaths(const Regions& regions, double kerf);

}  // namespace inkcad
