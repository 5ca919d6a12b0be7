#pragma once

#include "core/geometry/shape.h"

namespace inkcad {

/// Whether each lies along the other from end to end, whatever their kinds and directions.
bool isSameCurve(const Shape& a, const Shape& b, double tolerance);

/// For each curve, how often it is there, or 0 if it repeats an earlier one.
std::vector<int> copiesAmong(std::span<const Shape> curves, double tolerance);

}  // namespace inkcad
