#include "ml/training/hand/habits.h"

namespace inkcad {

Habits randomHabits(double sloppiness, Random& random) {
  // Each fault grows with sloppiness, but people mix them in their own proportions.
  const auto fault = [&](double careful, double hasty) {
    return careful * std::pow(hasty / careful, sloppiness) *
           std::exp(std::clamp(random.normal(0.35), -0.8, 0.45));
  };
  const double liftStyle = random.uniform();
  const bool dotted = random.chance(0.2);
  return {.sloppiness = sloppiness,
          .warp = fault(0.004, 0.035),
          .slip = fault(0.004, 0.05),
          .bow = fault(0.003, 0.058),
          .oval = fault(0.018, 0.125),
          .wobble = fault(0.0009, 0.0045),
          .rounding = random.chance(0.2) ? 0.005 : fault(0.012, 0.19),
          .endMiss = fault(0.003, 0.055),
          .hookChance = fault(0.04, 0.3),
          .stickiness = random.chance(0.15 * sloppiness) ? random.uniform(2, 6) : 0,
          .keepDown = liftStyle < 0.55 ? 1 : std::min(0.95, (liftStyle - 0.6) * 3),
          .speed = random.logUniform(0.35, 1.8) * (1 + 4.5 * sloppiness * sloppiness),
          .cornerSlowdown = random.uniform(0.4, 3 + 2.5 * sloppiness),
          .jointSlowdown = random.chance(0.65) ? 0 : random.uniform(0.3, 2),
          .unevenness = random.uniform(0.03, 0.15 + 0.45 * sloppiness),
          .sampleMs = random.oneOf({5.0, 8.0, 8.0, 10.0, 16.7, 16.7, 16.7, 16.7, 25.0, 33.0}),
          .wholePixels = random.chance(0.7),
          .dashLength = dotted ? random.logUniform(22, 75) : random.logUniform(9, 55),
          .dashGap = dotted ? random.uniform(0.5, 1.1) : random.uniform(0.25, 1.1),
          .dotLength = dotted ? random.oneOf({random.uniform(0, 3), random.uniform(3, 18)}) : -1,
          .tremor = random.chance(0.45) ? random.logUniform(0.15, 1.1) : 0,
          .jitter = random.chance(0.2) ? random.uniform(0.1, 0.5) : 0,
          .smoothing = random.chance(0.25) ? random.uniform(1, 4) : 0,
          .flagChance = random.chance(0.25) ? random.uniform(0.1, 0.6) : 0.01};
}

}  // namespace inkcad
