#pragma once

#include "core/sketch/shared_table.h"

namespace inkcad {

/// A primitive that the solver may move.
struct Mobile {
  Id id = 0;
  double mobility = 1;  ///< Of two primitives, each gives way by the square of this.
  double reach = 0;     ///< How far the gate lets it move.
};

}  // namespace inkcad
