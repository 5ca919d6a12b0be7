#pragma once

#include <QImage>
#include <filesystem>

#include "core/ink/drawing.h"
#include "ml/picture/read_picture.h"

namespace inkcad {

inline constexpr qint64 kMostPixels = 110'000'000;

bool isPictureFile(const std::filesystem::path& file);

struct DecodedPicture {
  QImage image;      ///< Upright, and no larger than is of any use.
  double pixel = 1;  ///< The file's pixels in one of the image's.
};

/// Throws an `Error` that names the file and the cause.
DecodedPicture decodePicture(const std::filesystem::path& file);

/// The picture's sketch, over the picture. `scale` is millimetres in a pixel of the image. Gives nothing
/// if it was cancelled, and throws as `readPicture` does.
std::optional<Drawing> drawingOf(const Networks& networks, const QImage& image, double scale,
                                 const Progress& progress = {});

}  // namespace inkcad
