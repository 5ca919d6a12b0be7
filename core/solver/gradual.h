#pragma once

#include "core/solver/component.h"

namespace inkcad {

/// Whether no primitive has turned round, bent the other way or lost most of its length.
bool isSmallStep(const Sketch& before, const Sketch& after, std::span<const Mobile> mobiles);

/// What the geometry does where the constraints leave it a choice. By default it stays as it is.
struct Stretch {
  Vec2 centre;
  Vec2 axis{1, 0};
  double along = 1;
  double across = 1;
  double radii = 1;

  bool isNone() const { return along == 1 && across == 1 && radii == 1; }
};

/// Takes the dimensions from what they measure to their values in small steps, so that nothing passes
/// through itself. Each step applies its share of the stretch, and then makes the constraints hold with
/// the least strain. Gives nothing if it cannot get there.
std::optional<Sketch> solveGradually(const Sketch& sketch, const Component& component,
                                     const Stretch& stretch = {});

}  // namespace inkcad
