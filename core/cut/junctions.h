#pragma once

#include "core/geometry/chain.h"
#include "core/sketch/sketch.h"

namespace inkcad {

inline constexpr double kClosedGap = 0.01;  ///< Millimetres. Narrower gaps close: no cutter resolves them.

/// With arcs in the place of each spline.
std::vector<Shape> withoutSplines(std::span<const Shape> shapes);

/// A place on a curve where it ends, or where another meets it.
struct Stop {
  double along = 0;
  size_t vertex = 0;
};

/// A primitive that is to be cut.
struct CutCurve {
  Primitive primitive;
  Chain chain;
  int copies = 1;  ///< How often the sketch has it.

  /// In order, from end to end. On a closed curve the last is the first again, one lap on.
  std::vector<Stop> stops;
};

/// The curves to be cut, each once, and the vertices at which they end, touch or cross.
struct Junctions {
  explicit Junctions(const Sketch& sketch);

  double gap;  ///< `kClosedGap`, unless the sketch is so small that it would lose its shape.
  std::vector<CutCurve> curves;
  std::vector<Vec2> vertices;
};

}  // namespace inkcad
