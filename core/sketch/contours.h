#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

/// Curves that run end to start, or one closed curve.
struct Contour {
  std::vector<Shape> shapes;
  bool closed = false;
  std::vector<Id> primitives;  ///< For each shape.
};

/// Places closer than this are one: well above the solver's error, well below any cut.
double toleranceOf(const Sketch& sketch);

inline bool isCut(const Primitive& primitive) {
  return !primitive.construction && kindOf(primitive.shape) != Kind::Point;
}

/// The solid curves in chains, whole and none twice. Ends that meet are made exactly equal, and every closed
/// contour comes before any that surrounds it. For what a cutter follows, see `CutJob`.
std::vector<Contour> cutContours(const Sketch& sketch);

/// For each contour, the indices of the closed ones around it, innermost first. A hole has an odd number.
std::vector<std::vector<size_t>> surroundings(std::span<const Contour> contours);

}  // namespace inkcad
