#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// A primitive that the solver may move.
struct Mobile {
  Id id = 0;
  double mobility = 1;  ///< Of two primitives, each gives way by the square of this.
  double reach = 0;     ///< How far the gate lets it move.
};

inline Bounds boundsOf(const Sketch& sketch, std::span<const Mobile> mobiles) {
  Bounds bounds;
  for (const Mobile& mobile : mobiles) bounds.add(boundsOf(sketch.shape(mobile.id)));
  return bounds;
}

}  // namespace inkcad
