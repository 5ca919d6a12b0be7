#pragma once

#include <array>

#include "ml/training/random.h"

namespace inkcad::pages {

enum class Medium : std::uint8_t { Photo, Scan, Screen };

using Colour = std::array<float, 3>;

/// The colours, textures, light and camera of one page. Only floats, so that a batch of them is a matrix.
struct Look {
  Colour paper{};
  Colour ruling{};
  Colour ghost{};
  Colour fill{};
  Colour firstPen{};
  Colour secondPen{};
  Colour table{};
  Colour tableVein{};
  Colour object{};
  Colour light{};
  Colour shadow{};  ///< The share of the light that it takes.

  float firstGraininess = 0;  ///< The share of a pen's line that the paper's tooth takes out.
  float secondGraininess = 0;
  float coarseness = 0;  ///< Of the tooth.
  float grain = 0;
  float mottle = 0;
  float crumple = 0;
  float ghostBlur = 0;
  float fillTexture = 0;
  std::array<float, 5> tableScales{};  ///< Weights of specks, spots, clouds, and streaks across and down.

  std::array<float, 2> lightSlope{};
  float unevenness = 0;
  float vignette = 0;
  std::array<float, 3> shadowEdge{};  ///< Shade lies where a x + b y + c is positive; larger is harder.
  float shadowWaver = 0;
  float shadowBlur = 0;  ///< Of the shadow plate.

  float blur = 0;
  float defocus = 0;  ///< Negative is a camera's sharpening.
  float noise = 0;
  float colourBleed = 0;
  float quantum = 0;  ///< Of the compression.
};

Look randomLook(Medium medium, Random& random);

}  // namespace inkcad::pages
