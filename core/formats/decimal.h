#pragma once

#include <array>
#include <charconv>
#include <string>

namespace inkcad {

/// The shortest text that reads back as the same number, with a point and no exponent in any locale.
inline std::string decimal(double value) {
  std::array<char, 400> text{};
  // Rounding noise around zero would otherwise print as dozens of digits.
  const double written = value > -1e-13 && value < 1e-13 ? 0 : value;
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), written, std::chars_format::fixed).ptr};
}

}  // namespace inkcad
