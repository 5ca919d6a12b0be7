#pragma once

#include <QPainter>

#include "core/sketch/constraint.h"

namespace inkcad {

void paintGlyph(QPainter& painter, const QRectF& box, const Constraint& constraint, const QColor& background);

}  // namespace inkcad
