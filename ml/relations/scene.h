#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// The most new primitives in a scene, and the most old ones that are shown beside them.
inline constexpr size_t kMostNew = 24;
inline constexpr size_t kMostContext = 22;

/// What the constraint network looks at: new primitives, and old ones that they may be tied to.
struct Scene {
  Sketch sketch;
  std::vector<Id> ids;  ///< The old ones, then the new ones.
  size_t oldCount = 0;
  double size = 1;  ///< The long side of them all.

  /// Sketch units in a screen pixel where the new primitives were drawn by hand, else 0.
  double pixel = 0;

  /// How far the new ink strays from its primitives, in sketch units: a sign of how careful the hand is.
  double roughness = 0;
};

/// Takes the old primitives that are nearest, counting those in line or alike in size as nearer.
Scene sceneOf(const Sketch& sketch, std::span<const Id> fresh, std::span<const Id> old);

}  // namespace inkcad
