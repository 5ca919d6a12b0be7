#pragma once

#include <QPainter>

#include "widgets/marks/occupancy.h"

namespace inkcad {

/// A dimension as it is drawn.
struct Label {
  Constraint dimension;
  QString text;
  QRectF box;
  std::vector<Shape> lines;                   ///< The dimension line first, then extension lines.
  std::vector<std::pair<Vec2, Vec2>> arrows;  ///< Each tip, and the way that it points.
};

Label labelAt(const Sketch& sketch, const Constraint& dimension, Vec2 place, const Frame& frame);

void paintLabel(QPainter& painter, const Label& label, const Viewport& viewport, const QColor& colour,
                const QColor& background);

}  // namespace inkcad
