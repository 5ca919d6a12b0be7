#pragma once

#include "core/sketch/sketch.h"
#include "ml/training/random.h"

namespace inkcad::testing {

/// Sketch JSON; the item at index i gets id i + 1.
Sketch parseSketch(const std::string& json);

/// 100 x 60 with four equal tangent fillets of radius 10. Lines have the odd ids, from the bottom one.
Sketch filletedPlate();

/// Closed, with its corners joined and its level sides held so, all as guesses. Line i leaves corner i - 1.
Sketch polygonSketch(const std::vector<Vec2>& corners);
Sketch rectangleSketch(double width, double height);

/// With every constraint marked as inferred.
Sketch guessed(Sketch sketch);

/// A generated figure, 100 across, with an independent set of the constraints that hold in it.
Sketch generatedSketch(Random& random);

/// Every parameter moved by up to `amount`.
Sketch shaken(const Sketch& sketch, double amount, Random& random);

size_t countOf(const Sketch& sketch, Kind kind);
size_t countOf(const Sketch& sketch, ConstraintType type);

}  // namespace inkcad::testing
