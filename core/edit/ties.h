#pragma once

#include "core/edit/edit.h"

namespace inkcad {

// What the edits that reshape primitives share, so that constraints survive them.

/// Makes the constraints on `from` that pass the test refer to `to`.
void repoint(Sketch& sketch, Ref from, Ref to, const std::function<bool(const Constraint&)>& test = {});

void join(Sketch& sketch, Ref a, Ref b);

/// The end of a curve that is nearer to a place.
Ref endNear(const Sketch& sketch, Id curve, Vec2 place);

/// Moves one end along the curve's carrier.
void moveEnd(Sketch& sketch, Ref end, Vec2 place);

/// Removes primitives. What was tied together only through them stays so, and constraints on their
/// ends pass to the ends that were joined to them.
void removeKeepingTies(Sketch& sketch, std::span<const Id> ids);

/// The sketch, with a remark on the constraints of `before` that an edit had to drop.
Edited withLossesNoted(Sketch sketch, const Sketch& before, std::span<const Id> lost);

/// Of the constraints on the primitives that changed, drops those that no longer hold or add nothing.
/// The result names those that no longer hold.
Edited settled(Sketch sketch, std::span<const Id> changed);

}  // namespace inkcad
