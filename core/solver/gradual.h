#pragma once

#include "core/solver/component.h"

namespace inkcad {

/// How far an angle's second line is to turn against its first: radians, counter-clockwise.
struct Swing {
  Id dimension = 0;
  double angle = 0;
};

/// Whether no primitive has turned round, bent the other way or lost most of its length.
bool isSmallStep(const Sketch& before, const Sketch& after, std::span<const Mobile> mobiles);

/// Takes the dimensions from what they measure to their values in small steps, so that nothing passes
/// through itself. Radii and short lines resist change; the least movement alone would swell or crush
/// them first. Gives nothing if it cannot get there.
std::optional<Sketch> solveGradually(const Sketch& sketch, const Component& component, Swing swing = {});

}  // namespace inkcad
