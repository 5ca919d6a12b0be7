#pragma once

#include <QEvent>

#include "widgets/canvas/viewport.h"

namespace inkcad {

/// Pans and zooms by the wheel, a touchpad or a touch screen.
class Navigation {
 public:
  /// The view after the event. Two fingers pan and pinch; a lone finger or a palm does nothing.
  Viewport follow(Viewport viewport, const QEvent& event);

 private:
  double spread_ = 1;  ///< Of the fingers on a touchpad, against where their pinch began.
};

}  // namespace inkcad
