#pragma once

#include "core/sketch/sketch.h"
#include "core/solver/mobile.h"

namespace inkcad {

/// Primitives that driving constraints link, with those constraints.
struct Component {
  std::vector<Mobile> mobiles;
  std::vector<Constraint> constraints;
};

std::vector<Component> componentsOf(const Sketch& sketch);

std::vector<Ref> operandsOf(std::span<const Constraint> constraints);

/// All that is linked to any of these, as one.
Component componentAround(const Sketch& sketch, std::span<const Ref> refs);

/// `sketch` with the component's shapes taken from `moved`.
Sketch withShapesOf(Sketch sketch, const Sketch& moved, const Component& component);

}  // namespace inkcad
