#pragma once

#include <QImage>

#include "app/document/document.h"

namespace inkcad {

/// Reads a picture, and adds its sketch with the picture under it so that they fill `room`.
Document::Task pictureTask(QImage image, const Bounds& room);

}  // namespace inkcad
