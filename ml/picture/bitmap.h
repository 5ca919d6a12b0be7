#pragma once

#include <cstdint>
#include <vector>

namespace inkcad {

/// Rows from the top, without padding.
struct Bitmap {
  int width = 0;
  int height = 0;
  int channels = 4;  ///< Red, green, blue and opacity; or 1 for grey.
  std::vector<std::uint8_t> values;
};

}  // namespace inkcad
