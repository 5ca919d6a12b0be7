#pragma once

#include <string_view>

#include "core/ink/stroke.h"

namespace inkcad {

/// What the text network can say, after CTC's blank. Letters have no case, × is X and φ is Ø. `?` is any
/// other character, and writing that is not the right way up.
inline constexpr std::u32string_view kAlphabet = U"_0123456789.,/- Ø°\"=()?ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The character's place in the alphabet.
size_t classOf(char32_t character);

/// A line of writing as the text network sees it: rows of pixels, each with ink, the pen's direction and
/// where it came down.
struct TextRaster {
  static constexpr int kHeight = 32;
  static constexpr int kChannels = 4;
  static constexpr int kWidthStep = 32;

  int width = 0;
  std::vector<float> values;
};

/// `direction` is the baseline's. Strokes that were traced from a picture have no `order`, and give ink
/// alone.
TextRaster rasteriseText(std::vector<Stroke> ink, double direction, bool order);

}  // namespace inkcad
