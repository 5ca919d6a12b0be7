#pragma once

#include "app/document/document.h"
#include "app/files/pictures.h"

namespace inkcad {

/// Reads a picture, and adds its sketch with the picture under it so that they fill `room`. In an empty
/// drawing, a sketch that has a true size keeps it, and the view is changed to suit.
Document::Task pictureTask(DecodedPicture picture, const Bounds& room);

}  // namespace inkcad
