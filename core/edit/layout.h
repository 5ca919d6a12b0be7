#pragma once

#include <map>
#include <set>

#include "core/sketch/sketch.h"

namespace inkcad {

/// What a change of size should leave alone.
struct Layout {
  explicit Layout(const Sketch& sketch);

  /// Whether no loop that both have runs the other way round.
  bool windsLike(const Layout& other) const;
  bool operator==(const Layout&) const = default;

  std::map<std::set<Id>, bool> counterClockwise;  ///< For each loop.
  std::map<Id, size_t> depths;                    ///< The number of loops around each curve.
  std::set<std::pair<Id, Id>> crossing;
};

}  // namespace inkcad
