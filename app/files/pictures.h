#pragma once

#include <QImage>
#include <array>
#include <filesystem>

#include "core/ink/drawing.h"
#include "ml/picture/read_picture.h"

namespace inkcad {

inline constexpr qint64 kMostPixels = 110'000'000;
inline constexpr std::array kPictureEndings{".png",  ".jpg", ".jpeg", ".jfif",
                                            ".webp", ".tif", ".tiff", ".bmp"};

/// Also true for kinds of picture that `decodePicture` can only give advice on.
bool isPictureFile(const std::filesystem::path& file);

struct DecodedPicture {
  QImage image;                       ///< Upright, and no larger than is of any use.
  double pixel = 1;                   ///< The file's pixels in one of the image's.
  std::optional<double> dotsPerInch;  ///< Of the file, if it says that it is a scan.
};

/// Throws an `Error` that names the file and the cause.
DecodedPicture decodePicture(const std::filesystem::path& file);

struct PictureOptions {
  std::optional<double> scale;  ///< Millimetres in a pixel of the file; otherwise a scan's own, or else 1.
  bool asDrawn = false;         ///< The result stays on the picture's own pixels.
};

struct PictureDrawing {
  Drawing drawing;
  std::string remark;  ///< What a person should know of it, if anything.
};

/// The picture's sketch, over the picture. Gives nothing if it was cancelled, and throws as `readPicture`
/// does.
std::optional<PictureDrawing> drawingOf(const Networks& networks, const DecodedPicture& picture,
                                        const PictureOptions& options = {}, const Progress& progress = {});

}  // namespace inkcad
