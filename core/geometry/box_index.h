#pragma once

#include <memory>

#include "core/geometry/shape.h"

namespace inkcad {

/// Finds boxes by their place, in time that grows with the logarithm of their number.
class BoxIndex {
 public:
  explicit BoxIndex(std::span<const Bounds> boxes);
  explicit BoxIndex(std::span<const Shape> shapes);

  /// The indices, in order, of those within the margin of the box.
  std::vector<size_t> near(const Bounds& box, double margin) const;

  /// Whether the test passes for the index of any box that the line runs through.
  bool anyAlong(const Line& line, const std::function<bool(size_t)>& test) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

}  // namespace inkcad
