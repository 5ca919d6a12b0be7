#pragma once

#include <map>
#include <string>

#include "core/ink/stroke.h"
#include "ml/training/generator/figure_source.h"

namespace inkcad {

struct WrittenText {
  std::u32string text;
  std::vector<Stroke> ink;
};

/// Real people's characters, from which any text can be set. Digits come out about 1 high, on a baseline
/// that starts at the origin, without times.
class Handwriting {
 public:
  /// Reads one sample a line: `{"label", "writer", "drawing"}`. Each writer falls on one side of a fixed
  /// split.
  Handwriting(const std::filesystem::path& file, Split split);

  size_t writerCount() const { return writers_.size(); }

  /// Those who gave more samples come up more often.
  size_t randomWriter(Random& random) const { return tickets_[random.index(tickets_.size())]; }

  /// A character that this writer did not give is borrowed from another.
  std::vector<Stroke> write(std::u32string_view text, size_t writer, Random& random) const;

  /// Numbers that were written whole, with their writers' own spacing.
  const std::vector<WrittenText>& wholeNumbers() const { return wholeNumbers_; }

 private:
  using Glyph = std::vector<Stroke>;
  using Glyphs = std::map<char32_t, std::vector<size_t>>;

  const Glyph& glyphOf(char32_t character, size_t writer, Random& random) const;

  std::vector<Glyph> glyphs_;
  Glyphs everyone_;
  std::vector<Glyphs> writers_;
  std::vector<size_t> tickets_;
  std::vector<WrittenText> wholeNumbers_;
};

/// Slanted, stretched and bent a little, as another day's writing would be. `strength` 1 is usual.
void distort(std::vector<Stroke>& ink, double strength, Random& random);

/// Every sample moved by `map`.
template <class Map>
void moveInk(std::vector<Stroke>& ink, const Map& map) {
  for (Stroke& stroke : ink) {
    for (InkSample& sample : stroke) sample.at = map(sample.at);
  }
}

}  // namespace inkcad
