#pragma once

#include <QFont>

#include "core/sketch/units.h"
#include "widgets/canvas/viewport.h"

namespace inkcad {

/// All that decides where on a widget things go.
struct Frame {
  Viewport viewport;
  QSizeF size;
  QFont font;
  Unit unit = Unit::Millimetre;

  QRectF rect() const { return {{}, size}; }
  QRectF toScreen(const Bounds& bounds) const {
    return QRectF(viewport.toScreen(bounds.min), viewport.toScreen(bounds.max)).normalized();
  }
  bool operator==(const Frame&) const = default;
};

}  // namespace inkcad
