#include "core/cut/kerf_error.h"

#include <format>

namespace inkcad {

std::string placeText(Vec2 at) {
  const auto rounded = [](double value) { return std::round(10 * value) / 10 + 0.0; };  // Never "-0.0".
  return std::format("x {:.1f}, y {:.1f} mm", rounded(at.x), rounded(at.y));
}

}  // namespace inkcad
