#pragma once

#include "ml/training/generator/figure_source.h"
#include "ml/training/pages/look.h"
#include "ml/training/pages/plates.h"
#include "ml/training/writing/handwriting.h"

namespace inkcad::pages {

/// Fills `values`, [kPlates, height, width], with a view of a random page, and says how it is to look.
Look simulatePage(std::span<std::uint8_t> values, int width, int height, const FigureSource& source,
                  const Handwriting& handwriting, Random& random);

}  // namespace inkcad::pages
