#pragma once

#include <cstdint>
#include <vector>

#include "core/ink/stroke.h"

namespace inkcad {

inline constexpr int kRasterSize = 128;

/// Only strokes give the channels after `Ink`. Training drops them at random, so pictures can do without.
enum class Channel : std::uint8_t { Ink, AlongAxes, AlongDiagonals, Turning, Ends, Slowness };
inline constexpr int kChannelCount = 6;

/// The square of the screen that the raster shows.
class Window {
 public:
  /// Hardly magnifies the screen: that would show only its pixel grid, and make a dab or a slip look large.
  explicit Window(const Bounds& ink);

  Vec2 toRaster(Vec2 screen) const { return (screen - center_) * scale_ + kMiddle; }
  Vec2 toScreen(Vec2 raster) const { return (raster - kMiddle) / scale_ + center_; }

  /// Screen pixels in one raster pixel.
  double pixel() const { return 1 / scale_; }

 private:
  static constexpr Vec2 kMiddle{kRasterSize / 2.0, kRasterSize / 2.0};
  Vec2 center_;
  double scale_;
};

/// Rows of pixels, each with all its channels.
struct Raster {
  std::vector<float> values = std::vector<float>(size_t{kRasterSize} * kRasterSize * kChannelCount);

  static size_t offsetOf(int x, int y) { return static_cast<size_t>(y * kRasterSize + x) * kChannelCount; }
  float ink(int x, int y) const { return values[offsetOf(x, y)]; }
};

struct Nib {
  Channel last = Channel::Slowness;  ///< Later channels stay empty.
  double width = 1.5;                ///< Raster pixels.
};

/// No channel depends on which way a stroke runs.
Raster rasterise(const std::vector<Stroke>& strokes, const Window& window, Nib nib = {});

}  // namespace inkcad
