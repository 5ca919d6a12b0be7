#pragma once

#include <QPainter>

#include "core/ink/stroke.h"
#include "core/sketch/sketch.h"
#include "widgets/canvas/viewport.h"

namespace inkcad {

QPen roundPen(const QColor& colour, double width);

/// With the painter's pen.
void paintShape(QPainter& painter, const Viewport& viewport, const Shape& shape);
void paintInk(QPainter& painter, const Viewport& viewport, const Stroke& stroke);

/// The visible primitives with their ends and centres. An end that is tied to nothing is a red ring.
void paintSketch(QPainter& painter, const Viewport& viewport, QSizeF size, const Sketch& sketch);

}  // namespace inkcad
