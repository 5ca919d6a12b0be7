#include "ml/raster/patches.h"

namespace inkcad {

Patches patchesOf(const Raster& raster) {
  constexpr double kLeastInk = 2.5;  // A line that only clips a cell is seen by the cell's neighbours.
  Patches patches;
  for (int bottom = 0; bottom < kRasterSize; bottom += kCellSize) {
    for (int left = 0; left < kRasterSize; left += kCellSize) {
      double ink = 0;
      Vec2 moment;
      for (int y = bottom; y < bottom + kCellSize; ++y) {
        for (int x = left; x < left + kCellSize; ++x) {
          ink += raster.ink(x, y);
          moment += Vec2{x + 0.5, y + 0.5} * raster.ink(x, y);
        }
      }
      // A tap sits where the four middle cells meet, and would be too faint for any of them.
      const bool holdsMiddle =
          left == kRasterSize / 2 && bottom == kRasterSize / 2 && patches.anchors.empty();
      if (ink < (holdsMiddle ? 0.1 : kLeastInk)) continue;
      const Vec2 anchor = moment / ink;
      const auto firstPixel = [](double middle) {
        return std::clamp(static_cast<int>(std::lround(middle)) - kPatchSize / 2, 0,
                          kRasterSize - kPatchSize);
      };
      patches.anchors.push_back(anchor);
      for (int row = 0; row < kPatchSize; ++row) {
        const float* from =
            &raster.values[Raster::offsetOf(firstPixel(anchor.x), firstPixel(anchor.y) + row)];
        patches.values.insert(patches.values.end(), from, from + std::ptrdiff_t{kPatchSize} * kChannelCount);
      }
    }
  }
  return patches;
}

}  // namespace inkcad
