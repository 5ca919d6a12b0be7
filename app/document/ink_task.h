#pragma once

#include "app/document/document.h"

namespace inkcad {

/// Reads the strokes of a file, with the sizes written among them, in place of an empty drawing.
Document::Task inkTask(std::vector<Stroke> strokes, Unit unit);

}  // namespace inkcad
