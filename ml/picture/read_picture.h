#pragma once

#include <functional>

#include "core/ink/drawing.h"
#include "ml/picture/bitmap.h"
#include "ml/recognise/networks.h"

namespace inkcad {

struct PictureReading {
  Sketch sketch;         ///< Pixel (x, y) of the page is (x, -y).
  Bitmap page;           ///< Grey: the picture, or the sheet in it set straight.
  bool slanted = false;  ///< It is a photo of a sheet in perspective, whatever its file says.
};

/// Is told the share that is done. Reading stops, and gives nothing, when it returns false.
using Progress = std::function<bool(double)>;

enum class Framing : std::uint8_t { SheetSetStraight, AsDrawn };

/// The picture is in colour. Throws an `Error` if the picture is far too busy to be a line drawing.
std::optional<PictureReading> readPicture(const Networks& networks, const Bitmap& picture, Framing framing,
                                          const Progress& progress = {});

}  // namespace inkcad
