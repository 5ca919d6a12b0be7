#pragma once

#include "ml/strokes/run_odds.h"
#include "ml/training/hand/hand.h"

namespace inkcad {

/// One stroke, and the runs that the stroke network should find in it.
struct StrokeExample {
  std::vector<float> features;
  std::vector<Run> runs;

  size_t size() const { return runs.back().end; }
};

/// A few of the drawing's strokes. Some are unfinished, and some have no times, as if traced from a picture.
std::vector<StrokeExample> strokeExamples(const HandDrawing& drawing, size_t mostSamples, Random& random);

}  // namespace inkcad
