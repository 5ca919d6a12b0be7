#pragma once

#include "core/ink/drawing.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// The drawing with the stroke read, tied to what is there and solved; or without what it scribbles out.
Drawing addStroke(const Networks& networks, Drawing drawing, const PenStroke& stroke);

/// What the window would hold after these strokes. They are in pixels of `pixel` mm each.
Drawing recognise(const Networks& networks, const std::vector<Stroke>& strokes, double pixel = 1);

}  // namespace inkcad
