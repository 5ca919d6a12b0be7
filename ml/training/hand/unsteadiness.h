#pragma once

#include "ml/training/hand/trace.h"

/// What happens to a trace whatever it is of.
namespace inkcad {

/// `width` is in steps.
void slowDownAround(Trace& trace, size_t place, double depth, double width);

/// Waves and jogs that grow with `size`, and a tremor that does not.
void addWobble(Trace& trace, const Habits& habits, double size, Random& random);

/// Adds the flicks that a pen makes as it lands and lifts.
void addHooks(Trace& trace, const Habits& habits, Random& random);

/// Evens the path out over about this many pixels, as some devices do.
void smooth(Trace& trace, double reach);

}  // namespace inkcad
