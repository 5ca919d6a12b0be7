#include "ml/training/learning/matching.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace inkcad {

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr size_t kNoRow = SIZE_MAX;

/// Adds one row at a time, along the cheapest chain of swaps that ends in a free column.
class Matcher {
 public:
  /// Columns beyond those of `cost` are free of charge, and mean "unmatched".
  Matcher(const std::vector<std::vector<double>>& cost, size_t columns)
      : cost_(cost),
        root_(columns),
        rowPrice_(cost.size()),
        columnPrice_(columns + 1),
        rowOf_(columns + 1, kNoRow) {}

  void add(size_t row) {
    slack_.assign(root_ + 1, kInfinity);
    cameFrom_.assign(root_, root_);
    inTree_.assign(root_ + 1, false);
    rowOf_[root_] = row;
    size_t column = root_;
    while (rowOf_[column] != kNoRow) column = growFrom(column);
    for (; column != root_; column = cameFrom_[column]) rowOf_[column] = rowOf_[cameFrom_[column]];
  }

  size_t rowOf(size_t column) const { return rowOf_[column]; }

 private:
  /// Takes the column into the tree of shortest paths, and returns the nearest one outside it.
  size_t growFrom(size_t column) {
    inTree_[column] = true;
    const size_t row = rowOf_[column];
    size_t nearest = root_;
    for (size_t j = 0; j < root_; ++j) {
      if (inTree_[j]) continue;
      const double reduced = (j < cost_[row].size() ? cost_[row][j] : 0) - rowPrice_[row] - columnPrice_[j];
      if (reduced < slack_[j]) {
        slack_[j] = reduced;
        cameFrom_[j] = column;
      }
      if (nearest == root_ || slack_[j] < slack_[nearest]) nearest = j;
    }
    const double step = slack_[nearest];
    for (size_t j = 0; j <= root_; ++j) {
      if (inTree_[j]) {
        rowPrice_[rowOf_[j]] += step;
        columnPrice_[j] -= step;
      } else {
        slack_[j] -= step;
      }
    }
    return nearest;
  }

  const std::vector<std::vector<double>>& cost_;
  size_t root_;  ///< A column past the last, which holds the row being added.
  std::vector<double> rowPrice_;
  std::vector<double> columnPrice_;
  std::vector<size_t> rowOf_;
  std::vector<double> slack_;
  std::vector<size_t> cameFrom_;
  std::vector<bool> inTree_;
};

}  // namespace

std::vector<int> cheapestMatching(const std::vector<std::vector<double>>& cost) {
  const size_t columns = cost.empty() ? 0 : cost[0].size();
  Matcher matcher(cost, std::max(cost.size(), columns));
  for (size_t row = 0; row < cost.size(); ++row) matcher.add(row);
  std::vector<int> columnOf(cost.size(), kUnmatched);
  for (size_t column = 0; column < columns; ++column) {
    if (matcher.rowOf(column) != kNoRow) columnOf[matcher.rowOf(column)] = static_cast<int>(column);
  }
  return columnOf;
}

}  // namespace inkcad
