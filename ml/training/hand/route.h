#pragma once

#include "ml/training/generator/figure.h"
#include "ml/training/hand/habits.h"

namespace inkcad {

/// A primitive, or part of one, in the direction that the pen takes it.
struct Leg {
  Shape shape;
  int primitive = 0;
};

/// What the pen means to draw between going down and coming up.
using Route = std::vector<Leg>;

/// Decides where strokes start and end, and in what order. Each construction primitive is a route of its own.
std::vector<Route> planRoutes(const Figure& figure, const Habits& habits, Random& random);

}  // namespace inkcad
