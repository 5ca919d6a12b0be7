#pragma once

#include <optional>

#include "core/geometry/shape.h"

namespace inkcad {

struct OffsetPath {
  std::vector<Shape> path;
  std::optional<Vec2> tooNarrow;  ///< A hole, neck or slit that the path cannot enter. There is no path then.
};

/// The closed path that keeps this distance to the left of a loop of lines and arcs, or of a circle; a
/// negative one is to the right. It goes round outer corners in arcs, and as far into inner corners and
/// cusps as it can. The loop may touch itself, but not cross itself.
OffsetPath offsetLoop(std::span<const Shape> loop, double left);

}  // namespace inkcad
