#pragma once

#include <cstdint>

namespace inkcad {

/// What the signs in a piece of writing say that it is. A plain size has none.
enum class SizeKind : std::uint8_t { Plain, Radius, Diameter, Angle, Note };
inline constexpr int kSizeKindCount = 5;

}  // namespace inkcad
