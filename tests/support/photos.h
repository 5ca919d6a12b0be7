#pragma once

#include <QImage>

#include "core/ink/stroke.h"

namespace inkcad::testing {

struct Paper {
  enum class Ruling : std::uint8_t { None, Lines, Squares };

  QColor pen = Qt::black;
  double penWidth = 4;
  Ruling ruling = Ruling::None;
  QColor background = Qt::white;
};

/// A sheet of 2100 by 1500 pixels, with the strokes around its middle at `zoom` times their size.
QImage sheetWith(const std::vector<Stroke>& strokes, const Paper& paper = {}, double zoom = 2);

/// The sheet on a table, through a phone that is tilted both ways, in grainy light that falls off to one
/// side.
QImage photoOf(const QImage& sheet, QSize size = {2400, 1800});

}  // namespace inkcad::testing
