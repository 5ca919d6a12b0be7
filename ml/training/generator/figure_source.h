#pragma once

#include <filesystem>

#include "ml/training/generator/figure.h"
#include "ml/training/random.h"

namespace inkcad {

/// One figure from the generator's families, about one unit across.
Figure generateFigure(Random& random);

/// A comb or a gear of up to 200 primitives, turned or mirrored, centred, with a long side of 1.
Figure generateToothedFigure(Random& random);

enum class Split : std::uint8_t { Training, Validation };

/// Generated figures mixed with real sketches.
class FigureSource {
 public:
  FigureSource() = default;

  /// Reads `.jsonl` sketch files and keeps one side of a fixed split. Sketches whose `id`s share a
  /// folder are one family of parts, and fall on the same side.
  FigureSource(const std::vector<std::filesystem::path>& files, Split split, double realShare);

  /// Turned or mirrored at random, centred, with a long side of 1.
  Figure sample(Random& random) const;

  size_t realCount() const { return real_.size(); }

 private:
  std::vector<Figure> real_;
  double realShare_ = 0;
};

}  // namespace inkcad
