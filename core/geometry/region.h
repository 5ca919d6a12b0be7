#pragma once

#include <vector>

#include "core/geometry/shape.h"

namespace inkcad {

/// The inside of a loop of curves, which must outlive it.
class Region {
 public:
  explicit Region(std::span<const Shape> loop);

  /// Takes time by the logarithm of the loop's length.
  bool contains(Vec2 p) const;

 private:
  Bounds build(size_t node, std::span<const Shape> run);
  double turnSeen(size_t node, std::span<const Shape> run, Vec2 p) const;

  std::span<const Shape> loop_;
  std::vector<Bounds> boxes_;  ///< Of the whole, its halves, their halves and so on.
};

}  // namespace inkcad
