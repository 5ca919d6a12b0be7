#pragma once

#include <array>
#include <span>

#include "ml/training/random.h"

namespace inkcad {

/// How a real hand strayed from a straight side and changed its pace, at even steps along it.
struct RealSide {
  static constexpr size_t kSteps = 64;
  double length = 0;                         ///< Pixels.
  std::array<float, kSteps + 1> aside{};     ///< As a share of the length; 0 at both ends.
  std::array<float, kSteps + 1> slowness{};  ///< The logarithm of how much slower than its usual pace.
};

/// How one person draws one sketch. Sizes are standard deviations unless they say otherwise.
struct Habits {
  double sloppiness = 0;  ///< From 0, a careful stylus, to about 1, a hasty mouse.

  double warp = 0;        ///< Of the whole drawing's proportions, as a share of its size.
  double slip = 0;        ///< Of a corner, as a share of its shorter side.
  double bow = 0;         ///< Of a side, as a share of its length.
  double oval = 0;        ///< Of a circle's radius, in its second harmonic.
  double wobble = 0;      ///< As a share of the stroke's size.
  double rounding = 0;    ///< The usual share of a side lost to a rounded corner.
  double endMiss = 0;     ///< Of a stroke's ends, as a share of the stroke's size.
  double hookChance = 0;  ///< At each end of a stroke.
  double stickiness = 0;  ///< Pixels that a mouse runs straight along an axis before it steps aside.

  double keepDown = 0;        ///< The chance of going on through a joint without lifting.
  double speed = 0;           ///< Stroke sizes a second.
  double cornerSlowdown = 0;  ///< The logarithm of how much slower corners are.
  double jointSlowdown = 0;   ///< The same where a curve leaves smoothly.
  double unevenness = 0;      ///< Of the logarithm of the speed.
  double sampleMs = 0;
  bool wholePixels = false;

  double dashLength = 0;  ///< Pixels.
  double dashGap = 0;     ///< In dash lengths.
  double dotLength = -1;  ///< Pixels, of the dot between two dashes; below 0 there are none.

  double tremor = 0;      ///< Pixels, whatever the size of the stroke.
  double jitter = 0;      ///< Pixels, of each sample on its own.
  double smoothing = 0;   ///< Pixels over which the device evens out the path.
  double flagChance = 0;  ///< Of a short straight tick as the pen lands.

  /// If there are any, sides stray as these did and not in simulated waves. Shortest first.
  std::span<const RealSide> realSides;
};

Habits randomHabits(double sloppiness, Random& random);

}  // namespace inkcad
