#pragma once

#include <cstdint>
#include <vector>

namespace inkcad {

/// Rows from the top, without padding. A pixel is one grey value, or red, green, blue and opacity.
struct Bitmap {
  int width = 0;
  int height = 0;

  std::vector<std::uint8_t> values;
};

}  // namespace inkcad
