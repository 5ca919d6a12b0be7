#pragma once

#include "ml/training/hand/hand.h"

namespace inkcad {

/// The drawing's strokes. Designers split lines and circles where ink shows no joint; such parts share one
/// label.
std::vector<LabelledStroke> visibleInk(const HandDrawing& drawing);

/// What some ink shows of the shape that was meant, which may be less than all of it.
Shape visibleShape(const Shape& meant, const std::vector<Vec2>& points, int strokeCount = 1,
                   bool dashed = false);

/// The samples from one time to another.
LabelledStroke between(const LabelledStroke& stroke, double from, double to);

/// A stretch of a stroke that has several labels, with at most `mostRuns` of them. It is cut well inside
/// primitives, because a mere stub would look like a hook.
LabelledStroke someOf(const LabelledStroke& stroke, size_t mostRuns, Random& random);

}  // namespace inkcad
