#pragma once

#include "ml/recognise/networks.h"
#include "ml/recognise/refit.h"

namespace inkcad {

/// A notch or a fillet in a large stroke is only a pixel or two of its window. Where a careful hand's
/// ink strays from the reading, that stretch is read again at its own scale.
void lookCloser(const Networks& networks, const Stroke& stroke, Reading& reading);

}  // namespace inkcad
