#pragma once

#include <set>

#include "core/sketch/shared_table.h"

namespace inkcad {

struct Selection {
  std::set<Id> primitives;
  std::set<Id> constraints;

  bool empty() const { return primitives.empty() && constraints.empty(); }
  bool operator==(const Selection&) const = default;
};

}  // namespace inkcad
