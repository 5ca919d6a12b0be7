#pragma once

#include "ml/raster/patches.h"
#include "ml/training/hand/hand.h"

namespace inkcad {

/// One window of ink, and what the primitive network should read in it. In raster pixels.
struct PrimitiveExample {
  Patches patches;
  std::vector<Primitive> truth;
  std::vector<int> owners;  ///< For each patch, the true primitive at its anchor.
};

/// A few windows like those that the recogniser would cut from this drawing.
std::vector<PrimitiveExample> primitiveExamples(const HandDrawing& drawing, Random& random);

/// The whole drawing as a picture shows it: ink alone. Nothing if it is too crowded for one window.
std::optional<PrimitiveExample> pictureExample(const HandDrawing& drawing, double lineWidth);

}  // namespace inkcad
