#include "ml/train/matching.h"

#include <algorithm>
#include <limits>

namespace inkcad {

std::vector<int> cheapestMatching(const std::vector<std::vector<double>>& cost) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const size_t rows = cost.size();
  const size_t realColumns = rows == 0 ? 0 : cost[0].size();
  const size_t columns = std::max(rows, realColumns);  // Added columns are free and mean "unmatched".
  const size_t none = rows;
  const size_t root = columns;

  std::vector<double> rowPrice(rows);
  std::vector<double> columnPrice(columns + 1);
  std::vector<size_t> rowOf(columns + 1, none);
  for (size_t row = 0; row < rows; ++row) {
    // Grow a tree of shortest paths from the new row until it reaches a free column.
    std::vector<double> slack(columns, kInfinity);
    std::vector<size_t> cameFrom(columns, root);
    std::vector<bool> inTree(columns + 1);
    rowOf[root] = row;
    size_t column = root;
    while (rowOf[column] != none) {
      inTree[column] = true;
      const size_t from = rowOf[column];
      size_t nearest = root;
      for (size_t j = 0; j < columns; ++j) {
        if (inTree[j]) continue;
        const double reduced = (j < realColumns ? cost[from][j] : 0) - rowPrice[from] - columnPrice[j];
        if (reduced < slack[j]) {
          slack[j] = reduced;
          cameFrom[j] = column;
        }
        if (nearest == root || slack[j] < slack[nearest]) nearest = j;
      }
      const double step = slack[nearest];
      for (size_t j = 0; j <= columns; ++j) {
        if (inTree[j]) {
          rowPrice[rowOf[j]] += step;
          columnPrice[j] -= step;
        } else {
          slack[j] -= step;
        }
      }
      column = nearest;
    }
    for (; column != root; column = cameFrom[column]) rowOf[column] = rowOf[cameFrom[column]];
  }

  std::vector<int> columnOf(rows, kUnmatched);
  for (size_t j = 0; j < realColumns; ++j) {
    if (rowOf[j] != none) columnOf[rowOf[j]] = static_cast<int>(j);
  }
  return columnOf;
}

}  // namespace inkcad
