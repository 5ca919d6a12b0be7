#pragma once

#include <QPainter>
#include <unordered_set>

#include "core/ink/stroke.h"
#include "core/sketch/sketch.h"
#include "widgets/paint/frame.h"
#include "widgets/paint/theme.h"

namespace inkcad {

inline constexpr double kInkWidth = 1.6;

QPen roundPen(const QColor& colour, double width);
QPen dashedPen(const QColor& colour, double width);

/// The curve on the screen, within a tenth of a pixel.
QPolygonF flattened(const Viewport& viewport, const Shape& curve);

/// With the painter's pen.
void paintShape(QPainter& painter, const Viewport& viewport, const Shape& shape);
void paintInk(QPainter& painter, const Viewport& viewport, const Stroke& stroke);

/// The origin, and the visible primitives with their ends and centres. An end that is tied to nothing
/// is a red ring.
void paintSketch(QPainter& painter, const Frame& frame, const Theme& theme, const Sketch& sketch,
                 const std::unordered_set<Id>& defined);

}  // namespace inkcad
