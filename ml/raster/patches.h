#pragma once

#include "ml/raster/raster.h"

namespace inkcad {

inline constexpr int kCellSize = 8;
inline constexpr int kPatchSize = 12;
inline constexpr int kPatchValues = kPatchSize * kPatchSize * kChannelCount;

/// The primitive network's tokens: one for each cell of the raster that holds ink.
struct Patches {
  std::vector<Vec2> anchors;  ///< The centre of each cell's ink, in raster pixels.
  std::vector<float> values;  ///< `kPatchValues` for each, centred on its anchor.

  size_t size() const { return anchors.size(); }
};

Patches patchesOf(const Raster& raster);

}  // namespace inkcad
