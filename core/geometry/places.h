#pragma once

#include <map>
#include <vector>

#include "core/geometry/vec2.h"

namespace inkcad {

/// Numbers places. One within the tolerance of an earlier one gets its number, and adds nothing, so a row
/// of close places does not all become one.
class Places {
 public:
  explicit Places(double tolerance) : tolerance_(tolerance) {}

  size_t numberOf(Vec2 p);

  Vec2 operator[](size_t number) const { return places_[number]; }
  size_t size() const { return places_.size(); }

 private:
  using Cell = std::pair<double, double>;
  double tolerance_;
  std::multimap<Cell, size_t> cells_;
  std::vector<Vec2> places_;
};

}  // namespace inkcad
