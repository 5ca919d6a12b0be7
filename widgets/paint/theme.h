#pragma once

#include <QColor>
#include <QPalette>

namespace inkcad {

struct Theme {
  QColor paper;
  QColor fineGrid;
  QColor coarseGrid;
  QColor axis;
  QColor quietText;
  QColor ink;
  QColor keptInk;
  QColor free;
  QColor defined;
  QColor construction;
  QColor fault;
  QColor selected;
  QColor glyph;
  QColor glyphBackground;

  /// The one that suits the palette's background.
  static const Theme& of(const QPalette& palette);
};

QColor faded(QColor colour, float opacity);

/// For the window's controls.
QPalette windowPalette(bool dark);

}  // namespace inkcad
