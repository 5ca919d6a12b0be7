#pragma once

#include "core/ink/drawing.h"
#include "core/sketch/units.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// Like `addStroke`, but the stroke may be writing or a mark. The roles of recent strokes stay open: when one
/// changes, the drawing is made again from before that stroke. Sizes are read, but wait for
/// `withWritingEnded`.
Drawing addPenStroke(const Networks& networks, const Drawing& drawing, const PenStroke& stroke);

/// Whether something was written since the writing last ended.
bool hasUnfinishedWriting(const Drawing& drawing);

struct EndedWriting {
  Drawing drawing;
  size_t steps = 0;    ///< How many of the latest changes were this writing's, and are to be undone as one.
  std::string remark;  ///< What a person should know of it.
};

/// Applies the sizes that were written since the writing last ended. One that has only gained a digit or a
/// mark is revised. The drawing must have unfinished writing.
EndedWriting withWritingEnded(const Networks& networks, const Drawing& drawing, Unit unit);

}  // namespace inkcad
