#pragma once

#include <string>

#include "core/sketch/sketch.h"

namespace inkcad {

struct DxfOptions {
  /// Also writes construction geometry and points, on a layer of their own. A cutter may cut them.
  bool construction = false;
};

/// ASCII DXF R2000 in millimetres. Each contour is one entity, with true arcs.
std::string toDxf(const Sketch& sketch, const DxfOptions& options = {});

}  // namespace inkcad
