#pragma once

#include <QFontMetricsF>
#include <QRectF>

#include "core/sketch/sketch.h"
#include "widgets/canvas/viewport.h"

namespace inkcad {

/// A constraint's badge beside one of its operands.
struct Glyph {
  Id constraint = 0;
  QRectF box;
};

/// Glyphs never cover each other; those that find no room are left out, newest constraints first.
/// An end-to-end join has none, as the dot on the ends already shows it.
std::vector<Glyph> layOutGlyphs(const Sketch& sketch, const Viewport& viewport, QSizeF size,
                                const QFontMetricsF& font);

/// A dimension's value as its glyph shows it.
QString dimensionText(const Constraint& dimension);

}  // namespace inkcad
