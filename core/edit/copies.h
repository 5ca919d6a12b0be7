#pragma once

#include "core/edit/edit.h"

namespace inkcad {

/// These primitives with the constraints among them, but none that tie them to a place.
Sketch extract(const Sketch& sketch, std::span<const Id> ids);

/// Adds all of `part`, which must be solved, moved by `offset`.
Edited paste(Sketch sketch, const Sketch& part, Vec2 offset);

/// Of several selected primitives, the last construction line, or else the last line.
std::optional<Id> mirrorLineAmong(const Sketch& sketch, std::span<const Id> ids);

/// Adds mirror images that stay symmetric to their originals.
Edited mirror(Sketch sketch, std::span<const Id> ids, Id axis);

}  // namespace inkcad
