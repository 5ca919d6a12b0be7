#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/ink/stroke.h"

namespace inkcad {

inline constexpr size_t kMaxStrokes = 20'000;
inline constexpr size_t kMaxStrokeSamples = 200'000;

/// `[xs, ys]` or `[xs, ys, times]`.
Stroke strokeFromJson(const nlohmann::json& lists);

/// One drawing in the raw Quick, Draw! format. Pixel (x, y) becomes (x, -y).
std::vector<Stroke> inkFromJson(const nlohmann::json& value);

}  // namespace inkcad
