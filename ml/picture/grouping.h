#pragma once

#include "core/ink/stroke.h"

namespace inkcad {

/// The sets of strokes that come within about `reach` of each other, the largest first.
std::vector<std::vector<Stroke>> clustersOf(std::vector<Stroke> strokes, double reach);

/// The strokes of each figure, the largest first. What lies within another's bounds, or close beside them for
/// its size, belongs to it; `reach` is close for anything.
std::vector<std::vector<Stroke>> figuresOf(std::vector<Stroke> strokes, double reach);

/// As a person would have drawn them: large strokes first, then each row of dashes from one end.
std::vector<Stroke> inDrawingOrder(std::vector<Stroke> strokes, double longestDash);

}  // namespace inkcad
