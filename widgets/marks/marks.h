#pragma once

#include "widgets/marks/glyph_layout.h"
#include "widgets/marks/label_layout.h"

namespace inkcad {

/// The labels and glyphs of a sketch in one frame. Labels have first choice of the room.
struct Marks {
  Marks(const Sketch& sketch, const Frame& frame, bool withGlyphs)
      : occupancy(sketch, frame), labels(layOutLabels(sketch, frame, occupancy)), withoutGlyphs(occupancy) {
    if (withGlyphs) glyphs = layOutGlyphs(sketch, frame, occupancy);
  }

  const Label* labelOf(Id dimension) const {
    const auto found =
        std::ranges::find(labels, dimension, [](const Label& label) { return label.dimension.id; });
    return found == labels.end() ? nullptr : &*found;
  }

  Occupancy occupancy;
  std::vector<Label> labels;
  Occupancy withoutGlyphs;  ///< What a new label will find, since glyphs make way for it.
  std::vector<Glyph> glyphs;
};

}  // namespace inkcad
