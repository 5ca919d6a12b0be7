#pragma once

#include "core/solver/mobile.h"
#include "ml/relations/scene.h"

namespace inkcad {

/// Makes regular each loop of five or more lines in the scene that has a new side and nearly is. That takes
/// angles, which the constraint network does not propose. `sketch` has the scene's joins.
Sketch withRegularPolygons(Sketch sketch, const Scene& scene, std::span<const Mobile> mobiles);

}  // namespace inkcad
