#pragma once

#include "core/ink/stroke.h"
#include "ml/training/hand/trace.h"

namespace inkcad {

struct LabelledStroke {
  Stroke ink;

  /// From each time on, the pen draws this primitive of the figure, or `kStray`.
  std::vector<std::pair<double, int>> labels;

  int primitiveAt(double timeMs) const;
};

/// A figure in screen pixels, and a simulated person's drawing of it.
struct HandDrawing {
  Figure figure;
  Habits habits;
  std::vector<LabelledStroke> strokes;

  std::vector<Stroke> ink() const;
};

/// Draws a figure that is already in pixels. Construction geometry is dashed and points are dabs.
HandDrawing drawByHand(Figure figure, const Habits& habits, Random& random);

/// Draws a figure of unit size at a likely size, by a random hand that is careful enough for its detail.
HandDrawing drawByRandomHand(const Figure& figure, Random& random, std::span<const RealSide> realSides = {});

}  // namespace inkcad
