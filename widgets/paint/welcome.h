#pragma once

#include <QPainter>

#include "widgets/paint/theme.h"

namespace inkcad {

/// Three small pictures that show how to begin.
void paintWelcome(QPainter& painter, const QRectF& canvas, const Theme& theme);

}  // namespace inkcad
