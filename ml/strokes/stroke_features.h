#pragma once

#include "core/ink/stroke.h"

namespace inkcad {

inline constexpr int kStrokeFeatures = 48;

/// The stroke at even steps, fine enough for any detail that a hand can draw. In screen pixels.
Stroke evenSamplesOf(const Stroke& stroke);

/// `kStrokeFeatures` numbers for each of the stroke's even samples: how it turns at several scales, where it
/// is, how slow the pen was, and how near the stroke's other passes come. Samples that all have one time give
/// no pace.
std::vector<float> featuresOf(const Stroke& stroke, const Stroke& samples);

}  // namespace inkcad
