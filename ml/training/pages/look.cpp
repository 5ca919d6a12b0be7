#include "ml/training/pages/look.h"

namespace inkcad::pages {
namespace {

/// `Random`, in the floats that a look is made of.
class Dice {
 public:
  explicit Dice(Random& random) : random_(random) {}

  bool chance(double probability) { return random_.chance(probability); }
  float between(double low, double high) { return static_cast<float>(random_.uniform(low, high)); }
  float around(double deviation) { return static_cast<float>(random_.normal(deviation)); }
  float sometimes(double probability, double low, double high) {
    return chance(probability) ? static_cast<float>(random_.logUniform(low, high)) : 0;
  }

  Colour near(Colour colour, double deviation) {
    for (float& channel : colour) channel = std::clamp(channel + around(deviation), 0.0F, 1.0F);
    return colour;
  }

  Colour grey(double low, double high, double tint) {
    const float level = between(low, high);
    return near({level, level, level}, tint);
  }

  /// Dark in at least one channel, so that it shows on white.
  Colour hue() {
    Colour colour{between(0, 0.95), between(0, 0.75), between(0, 0.95)};
    colour.at(random_.index(3)) = between(0, 0.3);
    return colour;
  }

  Colour ink() {
    if (chance(0.55)) return grey(0, 0.25, 0.015);
    if (chance(0.5)) return near({0.2F, 0.22F, 0.62F}, 0.09);
    return chance(0.3) ? near({0.8F, 0.15F, 0.2F}, 0.08) : hue();
  }

 private:
  Random& random_;
};

void chooseMaterials(Look& look, Medium medium, Dice& dice) {
  look.paper = dice.grey(0.94, 1, 0.008);
  if (dice.chance(0.09)) {
    look.paper = dice.chance(0.6) ? dice.near({0.95F, 0.85F, 0.5F}, 0.08) : dice.grey(0.7, 0.9, 0.09);
  }
  look.ruling = dice.chance(0.5) ? dice.near({0.25F, 0.45F, 0.75F}, 0.12) : dice.grey(0.1, 0.4, 0.05);
  if (dice.chance(0.1)) look.ruling = dice.hue();
  look.firstPen = dice.ink();
  look.secondPen = dice.ink();
  look.ghost = dice.chance(0.5) ? look.firstPen : dice.grey(0.1, 0.3, 0.03);
  look.fill = dice.chance(0.5) ? dice.grey(0, 0.5, 0.02) : dice.hue();
  look.table = dice.chance(0.35) ? dice.near({0.5F, 0.33F, 0.18F}, 0.1) : dice.grey(0, 0.9, 0.05);
  if (dice.chance(0.1)) look.table = dice.hue();
  look.tableVein = dice.chance(0.3) ? dice.grey(0, 0.9, 0.05) : look.table;
  const float darker = dice.between(0.3, 1);
  for (float& channel : look.tableVein) channel *= darker;
  for (float& weight : look.tableScales) weight = medium == Medium::Photo ? dice.sometimes(0.45, 0.3, 4) : 0;
  look.object = dice.chance(0.7) ? dice.grey(0, 0.6, 0.03) : dice.hue();
  if (medium == Medium::Screen) return;
  look.firstGraininess = dice.sometimes(0.65, 0.15, 0.9);
  look.secondGraininess = dice.sometimes(0.5, 0.15, 0.9);
  look.coarseness = dice.between(0, 1);
  look.grain = dice.sometimes(0.8, 0.002, 0.03);
  look.mottle = dice.sometimes(0.6, 0.002, 0.018);
  look.crumple = dice.sometimes(0.25, 0.01, 0.1);
  look.ghostBlur = dice.between(0.2, 1);
  look.fillTexture = dice.sometimes(0.6, 0.01, 0.15);
}

void chooseLight(Look& look, Medium medium, Dice& dice) {
  const bool photo = medium == Medium::Photo;
  const float exposure = photo ? dice.between(0.42, 0.98) : dice.between(0.92, 1.06);
  const float warmth = photo ? dice.around(0.04) + dice.sometimes(0.2, 0.03, 0.2) : 0;
  look.light = {exposure * (1 + warmth / 2), exposure * (1 + dice.around(photo ? 0.015 : 0)),
                exposure * (1 - warmth)};
  look.shadow = dice.grey(0.1, 0.68, 0.012);
  look.shadowBlur = dice.chance(0.75) ? 1 : dice.between(0, 1);
  look.shadowEdge = {0, 0, -50};
  if (dice.chance(photo ? 0.4 : 0.08)) {
    const float hardness = dice.chance(0.3) ? dice.sometimes(1, 40, 900) : dice.sometimes(1, 4, 40);
    const Vec2 way =
        heading(dice.chance(0.25) ? kPi / 2 * std::floor(dice.between(0, 4)) : dice.between(0, kTau));
    look.shadowEdge = {hardness * static_cast<float>(way.x), hardness * static_cast<float>(way.y),
                       hardness * dice.between(-0.9, 0.3)};
    look.shadowWaver = hardness * dice.sometimes(0.6, 0.02, 0.15);
  }
  if (!photo) return;
  look.lightSlope = {dice.around(0.11), dice.around(0.11)};
  look.unevenness = dice.sometimes(0.8, 0.01, 0.1);
  look.vignette = dice.sometimes(0.4, 0.05, 0.5);
}

}  // namespace

Look randomLook(Medium medium, Random& random) {
  Dice dice(random);
  Look look;
  chooseMaterials(look, medium, dice);
  chooseLight(look, medium, dice);
  const bool screen = medium == Medium::Screen;
  look.blur = dice.chance(screen ? 0.4 : 0.85) ? dice.between(0, 1) : 0;
  look.defocus = dice.chance(0.25) ? dice.between(0, 1) : -dice.sometimes(screen ? 0.1 : 0.5, 0.15, 1);
  look.noise = dice.sometimes(screen ? 0.1 : 0.9, 0.002, medium == Medium::Photo ? 0.022 : 0.01);
  look.colourBleed = dice.chance(screen ? 0.3 : 0.8) ? dice.between(0.3, 1) : 0;
  look.quantum = 0.001F + dice.sometimes(screen ? 0.25 : 0.5, 0.005, 0.05);
  return look;
}

}  // namespace inkcad::pages
