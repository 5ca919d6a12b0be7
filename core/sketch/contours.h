#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// Lines and arcs that run end to start, or one circle.
struct Contour {
  std::vector<Shape> shapes;
  bool closed = false;
};

/// What a cutter would follow: no construction geometry, no points and nothing twice. Ends that meet
/// are made exactly equal. Every closed contour comes before any that surrounds it, since a part that
/// has been cut free can shift.
std::vector<Contour> cutContours(const Sketch& sketch);

}  // namespace inkcad
