#pragma once

#include <QImage>
#include <QPen>
#include <QPolygonF>

namespace inkcad {

/// Draws an antialiased polyline, a few pixels wide at most, straight into an opaque 32-bit image. It takes
/// the pen's colour, width and first dash. QPainter's stroker is some ten times slower, which is most of a
/// frame.
void drawThinLines(QImage& image, const QPolygonF& points, const QPen& pen);

}  // namespace inkcad
