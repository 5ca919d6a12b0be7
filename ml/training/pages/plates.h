#pragma once

#include <cstdint>

#include "ml/training/pages/paths.h"

namespace inkcad::pages {

/// A page is made like a print, from one grey plate for each thing that has a colour of its own.
enum class Plate : std::uint8_t {
  // The truth: the middles of the lines.
  Part,
  Writing,
  Mark,
  // What is seen, from the paper up.
  Ruling,
  Ghost,  ///< Erased lines, the other side of the sheet, folds and smudges.
  Fill,
  FirstPen,
  SecondPen,
  Table,
  Object,
  Shadow,
};
inline constexpr int kTruthPlates = 3;
inline constexpr int kPlates = 11;

/// A place on a line, with the line's width and strength there.
struct Dab {
  Vec2 at;
  double width = 1;
  double strength = 1;
};

/// How the page lies before the camera: turned, slanted and not quite flat, about the picture's middle.
struct Pose {
  Vec2 across{1, 0};
  Vec2 slant;  ///< The change in distance for each pixel.
  Vec2 curl;
};

/// Draws on cleared plates, [kPlates, height, width], that belong to the caller.
class Plates {
 public:
  Plates(std::span<std::uint8_t> values, int width, int height, const Pose& pose);

  Vec2 size() const { return {1.0 * width_, 1.0 * height_}; }

  /// `softness` is the width of the blurred band at each side of the line.
  void draw(Plate plate, std::span<const Dab> line, double softness = 1);
  void draw(Plate plate, const Path& path, double width, double strength = 1, double softness = 1);

  /// Fills what an odd number of the closed paths enclose.
  void fill(Plate plate, const Paths& edges, double strength = 1);

 private:
  Vec2 seen(Vec2 onPage) const;
  std::uint8_t* rowOf(Plate plate, int y) const;
  void drawStep(Plate plate, Vec2 from, Vec2 to, const Dab& dab, double softness);

  std::span<std::uint8_t> values_;
  int width_;
  int height_;
  Pose pose_;
};

}  // namespace inkcad::pages
