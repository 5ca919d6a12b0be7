#pragma once

#include <cstdint>

namespace inkcad {

/// What a stroke is for. A mark is a dimension line, an extension line, an arrowhead, a leader or the like.
enum class InkRole : std::uint8_t { Part, Writing, Mark };
inline constexpr int kInkRoleCount = 3;

}  // namespace inkcad
