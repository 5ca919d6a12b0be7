#pragma once

#include <vector>

namespace inkcad {

inline constexpr int kUnmatched = -1;

/// The Hungarian method: for each row its own column, at the least total cost.
/// With more rows than columns, the rows left over get `kUnmatched`.
std::vector<int> cheapestMatching(const std::vector<std::vector<double>>& cost);

}  // namespace inkcad
