#pragma once

#include "widgets/canvas/selection.h"
#include "widgets/paint/glyph_layout.h"

namespace inkcad {

/// The glyph under the pointer, or else the nearest primitive within a few pixels, or nothing.
Selection pickAt(const Sketch& sketch, std::span<const Glyph> glyphs, const Viewport& viewport, QPointF at);

/// Every primitive that the pointer passes over on its way between two places.
std::set<Id> primitivesCrossed(const Sketch& sketch, const Viewport& viewport, QPointF from, QPointF to);

}  // namespace inkcad
