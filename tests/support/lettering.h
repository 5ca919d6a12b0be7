#pragma once

#include <string_view>

#include "core/ink/stroke.h"

namespace inkcad::testing {

/// The text in a plain pen alphabet that no network was trained on, in pixels, centred on a place.
/// It has digits, `R`, `Ø`, `×`, `°`, a point and the letters of "TOP".
std::vector<Stroke> lettered(std::u32string_view text, Vec2 centre, double height = 24, double direction = 0);

/// A dimension line with a chevron at each end.
std::vector<Stroke> dimensionLine(Vec2 from, Vec2 to);

/// All of them one after another, with times that run on.
std::vector<Stroke> inTurn(std::initializer_list<std::vector<Stroke>> groups);

}  // namespace inkcad::testing
