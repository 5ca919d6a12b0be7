#pragma once

#include "core/ink/drawing.h"
#include "widgets/marks/marks.h"
#include "widgets/paint/theme.h"

namespace inkcad {

/// Shows a size that is being written as it is read so far, rings one that is in doubt, and says why one
/// was not applied.
void paintWriting(QPainter& painter, const Drawing& drawing, const Marks& marks, const Frame& frame,
                  const Theme& theme);

}  // namespace inkcad
