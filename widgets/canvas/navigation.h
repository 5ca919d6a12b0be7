#pragma once

#include <QEvent>

#include "widgets/canvas/viewport.h"

namespace inkcad {

/// The view after a wheel, touchpad or touch event. Two fingers pan and pinch; a lone finger or a palm does
/// nothing.
Viewport navigated(Viewport viewport, const QEvent& event);

}  // namespace inkcad
