#include "ml/writing/text_raster.h"

#include <array>

namespace inkcad {
namespace {

// Raster pixels.
constexpr double kMargin = 3;
constexpr double kWidest = 320;
constexpr double kSpacing = 0.6;

constexpr double kStretch = 1.25;  // Gives "11" room for the blank that CTC needs between its ones.

using Values = std::array<float, TextRaster::kChannels>;

void splat(TextRaster& raster, Vec2 at, const Values& values, double weight) {
  const int left = static_cast<int>(at.x);
  const int bottom = static_cast<int>(at.y);
  for (const int y : {bottom, bottom + 1}) {
    for (const int x : {left, left + 1}) {
      const auto share = static_cast<float>(weight * (1 - std::abs(at.x - x)) * (1 - std::abs(at.y - y)));
      float* pixel = &raster.values[static_cast<size_t>(y * raster.width + x) * values.size()];
      for (size_t channel = 0; channel < values.size(); ++channel) pixel[channel] += share * values[channel];
    }
  }
}

}  // namespace

size_t classOf(char32_t character) {
  if (U'a' <= character && character <= U'z') return classOf(character - U'a' + U'A');
  if (character == U'×') return classOf(U'X');
  if (character == U'φ') return classOf(U'Ø');
  const size_t place = kAlphabet.find(character, 1);
  return place == kAlphabet.npos ? classOf(U'?') : place;
}

TextRaster rasteriseText(std::vector<Stroke> ink, double direction, bool order) {
  const Vec2 along = heading(direction);
  for (Stroke& stroke : ink) {
    for (InkSample& sample : stroke) sample.at = {kStretch * dot(sample.at, along), cross(along, sample.at)};
  }
  const Bounds box = boundsOf(ink);
  const double scale = std::min((TextRaster::kHeight - 2 * kMargin) / (box.size().y + 1e-9),
                                (kWidest - 4 * kMargin) / (box.size().x + 1e-9));
  TextRaster raster;
  raster.width = TextRaster::kWidthStep *
                 static_cast<int>(std::ceil((scale * box.size().x + 4 * kMargin) / TextRaster::kWidthStep));
  raster.values.resize(static_cast<size_t>(raster.width) * TextRaster::kHeight * TextRaster::kChannels);
  for (Stroke& stroke : ink) {
    for (InkSample& sample : stroke) {
      sample.at = (sample.at - Vec2{box.min.x, box.center().y}) * scale +
                  Vec2{2 * kMargin, TextRaster::kHeight / 2.0};
    }
    const Stroke samples = resampled(stroke, kSpacing);
    // A decimal point may be a mere tap, and must show all the same.
    const double weight = std::max(1.0, 4.0 / static_cast<double>(samples.size()));
    for (size_t i = 0; i < samples.size(); ++i) {
      const Vec2 step =
          samples[std::min(i + 1, samples.size() - 1)].at - samples[i - std::min<size_t>(i, 1)].at;
      const Vec2 way = step / (norm(step) + 1e-9);
      splat(raster, samples[i].at,
            order ? Values{1, static_cast<float>(way.x), static_cast<float>(way.y), i < 3 ? 2.0F : 0.0F}
                  : Values{1},
            weight);
    }
  }
  // Ink on ink is no darker; the other channels become means.
  for (auto pixel = raster.values.begin(); pixel != raster.values.end(); pixel += TextRaster::kChannels) {
    if (const float dark = *pixel; dark > 1)
      std::for_each_n(pixel, TextRaster::kChannels, [&](float& value) { value /= dark; });
  }
  return raster;
}

}  // namespace inkcad
