#include "core/geometry/box_index.h"

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace inkcad {
namespace {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Box = geometry::model::box<Corner>;
using Entry = std::pair<Box, size_t>;

Box boxOf(const Bounds& bounds, double margin) {
  return {{bounds.min.x - margin, bounds.min.y - margin}, {bounds.max.x + margin, bounds.max.y + margin}};
}

std::vector<Bounds> boxesOf(std::span<const Shape> shapes) {
  std::vector<Bounds> boxes;
  for (const Shape& shape : shapes) boxes.push_back(boundsOf(shape));
  return boxes;
}

}  // namespace

struct BoxIndex::Tree : geometry::index::rtree<Entry, geometry::index::linear<8>> {
  using rtree::rtree;
};

BoxIndex::BoxIndex(std::span<const Bounds> boxes) {
  std::vector<Entry> entries;
  for (size_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty()) entries.emplace_back(boxOf(boxes[i], 0), i);
  }
  tree_ = std::make_shared<const Tree>(entries.begin(), entries.end());
}

BoxIndex::BoxIndex(std::span<const Shape> shapes) : BoxIndex(boxesOf(shapes)) {}

std::vector<size_t> BoxIndex::near(const Bounds& box, double margin) const {
  std::vector<size_t> found;
  tree_->query(
      geometry::index::intersects(boxOf(box, margin)),
      boost::make_function_output_iterator([&](const Entry& entry) { found.push_back(entry.second); }));
  std::ranges::sort(found);
  return found;
}

bool BoxIndex::anyAlong(const Line& line, const std::function<bool(size_t)>& test) const {
  const geometry::model::segment<Corner> segment({line.start.x, line.start.y}, {line.end.x, line.end.y});
  for (auto entry = tree_->qbegin(geometry::index::intersects(segment)); entry != tree_->qend(); ++entry) {
    if (test(entry->second)) return true;
  }
  return false;
}

}  // namespace inkcad
