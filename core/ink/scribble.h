#pragma once

#include "core/edit/selection.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// What the stroke scribbles out: nothing, unless it goes to and fro more tightly than teeth are drawn.
Selection scribbledOut(const Drawing& drawing, const PenStroke& stroke);

/// The strokes that are only ink and come within `reach` of the path.
std::set<Id> looseInkNear(const Drawing& drawing, const Stroke& path, double reach);

}  // namespace inkcad
