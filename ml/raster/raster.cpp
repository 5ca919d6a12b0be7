#include "ml/raster/raster.h"

#include <array>

namespace inkcad {
namespace {

constexpr double kInkSpan = 116;          // Raster pixels; the rest is margin for patches.
constexpr double kNarrowestWindow = 100;  // Screen pixels.
constexpr double kSpacing = 0.5;          // Raster pixels between samples.
constexpr double kMostSamples = 20'000;   // A stroke so long has blackened the raster anyway.
constexpr size_t kTangentReach = 2;       // Samples to each side.
constexpr size_t kTurnReach = 5;
constexpr size_t kEndReach = 3;

using Values = std::array<float, kChannelCount>;

/// The logarithm of the time spent near each sample over the stroke's median, or 0 without times.
std::vector<float> slownessOf(const Stroke& samples) {
  std::vector<double> spent(samples.size());
  for (size_t i = 0; i < samples.size(); ++i) {
    const size_t from = i - std::min(i, kTurnReach);
    const size_t to = std::min(samples.size() - 1, i + kTurnReach);
    spent[i] = to > from ? (samples[to].timeMs - samples[from].timeMs) / static_cast<double>(to - from) : 0;
  }
  std::vector<double> sorted = spent;
  const auto median = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
  std::ranges::nth_element(sorted, median);
  std::vector<float> slowness(samples.size());
  for (size_t i = 0; *median > 0 && i < samples.size(); ++i) {
    slowness[i] = static_cast<float>(0.7 * std::log(std::clamp(spent[i] / *median, 0.3, 8.0)));
  }
  return slowness;
}

void splat(Raster& raster, Vec2 at, const Values& values, double weight) {
  const Vec2 corner = at - Vec2{0.5, 0.5};
  const int left = std::clamp(static_cast<int>(corner.x), 0, kRasterSize - 2);
  const int bottom = std::clamp(static_cast<int>(corner.y), 0, kRasterSize - 2);
  const Vec2 share{corner.x - left, corner.y - bottom};
  for (const int dy : {0, 1}) {
    for (const int dx : {0, 1}) {
      const auto part =
          static_cast<float>(weight * (dx == 1 ? share.x : 1 - share.x) * (dy == 1 ? share.y : 1 - share.y));
      float* pixel = &raster.values[Raster::offsetOf(left + dx, bottom + dy)];
      for (size_t channel = 0; channel < values.size(); ++channel) pixel[channel] += part * values[channel];
    }
  }
}

void draw(Raster& raster, const Stroke& samples, Nib nib) {
  const std::vector<float> slowness = slownessOf(samples);
  const size_t count = samples.size();
  const auto before = [&](size_t i, size_t reach) { return samples[i - std::min(i, reach)].at; };
  const auto after = [&](size_t i, size_t reach) { return samples[std::min(count - 1, i + reach)].at; };
  // A tap has no length, but leaves as much ink as a short flick.
  const double weight = nib.width * kSpacing * std::max(1.0, 6.0 / static_cast<double>(count));
  for (size_t i = 0; i < count; ++i) {
    const Vec2 at = samples[i].at;
    const size_t fromEnd = std::min(i, count - 1 - i);
    const Vec2 slope = withDoubledAngle(unit(after(i, kTangentReach) - before(i, kTangentReach)));
    const double turn = fromEnd < 2 ? 0 : angleBetween(at - before(i, kTurnReach), after(i, kTurnReach) - at);
    Values values{1,
                  static_cast<float>(slope.x),
                  static_cast<float>(slope.y),
                  static_cast<float>(1.5 * std::min(std::abs(turn), 2.0)),
                  fromEnd <= kEndReach ? 3.0F : 0.0F,
                  slowness[i]};
    std::fill(values.begin() + static_cast<int>(nib.last) + 1, values.end(), 0.0F);
    splat(raster, at, values, weight);
  }
}

}  // namespace

Window::Window(const Bounds& ink)
    : center_(ink.center()), scale_(kInkSpan / std::max(ink.longSide(), kNarrowestWindow)) {}

Raster rasterise(const std::vector<Stroke>& strokes, const Window& window, Nib nib) {
  Raster raster;
  for (Stroke stroke : strokes) {
    for (InkSample& sample : stroke) sample.at = window.toRaster(sample.at);
    if (!stroke.empty()) {
      draw(raster, resampled(stroke, std::max(kSpacing, lengthOf(stroke) / kMostSamples)), nib);
    }
  }
  // Ink on ink is no darker; the other channels become means.
  for (size_t pixel = 0; pixel < raster.values.size(); pixel += kChannelCount) {
    const float ink = raster.values[pixel];
    if (ink <= 1) continue;
    for (size_t channel = 0; channel < kChannelCount; ++channel) raster.values[pixel + channel] /= ink;
  }
  return raster;
}

}  // namespace inkcad
