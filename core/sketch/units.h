#pragma once

#include <cstdint>
#include <string_view>

namespace inkcad {

/// How lengths are shown and typed. They are always kept in millimetres.
enum class Unit : std::uint8_t { Millimetre, Inch };

constexpr double millimetresIn(Unit unit) { return unit == Unit::Inch ? 25.4 : 1; }
constexpr std::string_view nameOf(Unit unit) { return unit == Unit::Inch ? "in" : "mm"; }

inline constexpr double kSmallestSize = 1e-4;
inline constexpr double kLargestSize = 1e6;

/// Reads `12.5`, `12,5`, `40/3`, `1 1/2 in` or `(2 in - 3) / 2` as millimetres; a number without a unit
/// is in `unit`. Throws an `Error` unless the result is between the smallest and the largest size.
double parseLength(std::string_view text, Unit unit);

/// The same for degrees, between 0 and 180.
double parseAngle(std::string_view text);

}  // namespace inkcad
