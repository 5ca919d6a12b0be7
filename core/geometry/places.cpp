#include "core/geometry/places.h"

namespace inkcad {

size_t Places::numberOf(Vec2 p) {
  const Cell home{std::floor(p.x / tolerance_), std::floor(p.y / tolerance_)};
  size_t nearest = places_.size();
  double least = tolerance_;
  for (const double column : {home.first - 1, home.first, home.first + 1}) {
    const Cell last{column, home.second + 1};
    for (auto cell = cells_.lower_bound({column, home.second - 1});
         cell != cells_.end() && cell->first <= last; ++cell) {
      const double away = distance(places_[cell->second], p);
      if (away >= least) continue;
      least = away;
      nearest = cell->second;
    }
  }
  if (nearest == places_.size()) {
    cells_.emplace(home, nearest);
    places_.push_back(p);
  }
  return nearest;
}

}  // namespace inkcad
