#pragma once

#include <functional>

#include "core/ink/stroke.h"
#include "core/sketch/sketch.h"
#include "ml/picture/bitmap.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// One of the drawings on a page. Pixel (x, y) of the page is (x, -y).
struct PictureFigure {
  Sketch sketch;            ///< Constrained by itself.
  std::vector<Stroke> ink;  ///< As a pen might have made it, without times or order.
  double pixel = 1;         ///< The page's pixels in a screen pixel, if it had been drawn on a screen.
};

struct PictureReading {
  std::vector<PictureFigure> figures;  ///< The largest first.
  Bitmap page;                         ///< Grey: the picture, or the sheet in it set straight.
  bool slanted = false;                ///< It is a photo of a sheet in perspective, whatever its file says.

  /// All the figures, where they are.
  Sketch sketch() const;
};

/// Is told the share that is done. Reading stops, and gives nothing, when it returns false.
using Progress = std::function<bool(double)>;

enum class Framing : std::uint8_t { SheetSetStraight, AsDrawn };

/// The picture is in colour. Throws an `Error` if the picture is far too busy to be a line drawing.
std::optional<PictureReading> readPicture(const Networks& networks, const Bitmap& picture, Framing framing,
                                          const Progress& progress = {});

}  // namespace inkcad
