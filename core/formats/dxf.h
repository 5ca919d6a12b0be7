#pragma once

#include <string>

#include "core/cut/cut_job.h"

namespace inkcad {

/// ASCII DXF, R2000 or R12. Each contour is one entity, with true arcs, but for its splines.
std::string toDxf(const Sketch& sketch, const CutOptions& options = {});

}  // namespace inkcad
