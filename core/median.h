#pragma once

#include <algorithm>
#include <vector>

namespace inkcad {

/// Of an even number of values, the mean of the middle two. There must be at least one.
inline double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace inkcad
