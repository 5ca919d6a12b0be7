#pragma once

#include <QPainter>
#include <QPainterPath>

#include "core/sketch/constraint.h"

namespace inkcad {

/// Lines within 5.5 pixels of the origin.
QPainterPath symbolOf(ConstraintType type);

void paintGlyph(QPainter& painter, const QRectF& box, ConstraintType type, const QColor& colour,
                const QColor& background);

}  // namespace inkcad
