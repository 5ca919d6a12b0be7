#pragma once

#include "ml/training/generator/figure.h"

namespace inkcad {

/// The primitive at index i gets id i + 1.
Sketch sketchOf(const Figure& figure);

/// The figure with an independent set of constraints that imply the relations that hold in it.
Sketch constrainedSketchOf(const Figure& figure);

}  // namespace inkcad
