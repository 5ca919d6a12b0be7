#pragma once

#include "core/edit/selection.h"
#include "core/edit/trim.h"
#include "widgets/marks/marks.h"

namespace inkcad {

/// Pixels within which the pointer is on something.
inline constexpr double kPickReach = 8;

/// The nearest point or curve within reach, the origin included. Points have a head start.
std::optional<Ref> geometryAt(const Sketch& sketch, const Viewport& viewport, QPointF at,
                              const std::function<bool(Ref)>& wanted = {});

/// The one label, glyph, point or curve under the pointer, or nothing.
Selection pickAt(const Sketch& sketch, const Marks& marks, const Viewport& viewport, QPointF at);

/// Each primitive that the pointer passes over on its way between two places, and where.
std::vector<Snip> crossedBetween(const Sketch& sketch, const Viewport& viewport, QPointF from, QPointF to);

/// The primitives wholly in the box, or with `touching` also those that reach into it.
std::vector<Id> primitivesIn(const Sketch& sketch, const Bounds& box, bool touching);

}  // namespace inkcad
