#pragma once

#include "ml/writing/inscriptions.h"

namespace inkcad {

/// Something that a line of writing may measure.
struct Pointing {
  Measure measure = Measure::Curve;
  std::array<Site, 2> sites;  ///< As for a `Target`, in the sketch's own units.
  double chance = 0;
};

/// For each text, the likely things that it measures. Texts and marks are in pixels of `pixel` mm.
std::vector<std::vector<Pointing>> pointingsOf(const WritingNetworks& networks, const Sketch& sketch,
                                               double pixel, std::span<const TextLine> texts,
                                               std::span<const Stroke> marks);

}  // namespace inkcad
