#pragma once

#include <vector>

#include "core/geometry/shape.h"
#include "ml/training/random.h"

/// Simulated pictures of pages, for the page network. Lengths are the picture's pixels, and y is down.
namespace inkcad::pages {

using Path = std::vector<Vec2>;
using Paths = std::vector<Path>;

/// The same course in steps of about one to six pixels.
Path inShortSteps(const Path& path);

Path pathOf(const Shape& shape);
Path ellipse(Vec2 center, double width, double height);
Path boxAround(const Bounds& bounds);
Paths mapped(Paths paths, const std::function<Vec2(Vec2)>& map);
Bounds boundsOfAll(const Paths& paths);

/// For each of the rows at y = `top` + i `step`, the x of each crossing with the paths, from the left.
std::vector<std::vector<double>> crossingsByRow(const Paths& paths, double top, double step, int rows);

/// A smooth random function of the distance along a line, of about unit size.
class Waver {
 public:
  Waver(double wavelength, Random& random);
  double operator()(double along) const;

 private:
  double frequency_;
  double slowPhase_;
  double fastPhase_;
};

/// The path as a hand would follow it. A `shake` of 1 is usual, and 0 is a ruler.
Path freehand(const Path& path, double shake, Random& random);

}  // namespace inkcad::pages
