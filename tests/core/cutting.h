#pragma once

#include "core/sketch/sketch.h"

namespace inkcad::testing {

using Shapes = std::vector<Shape>;

inline Shapes operator+(Shapes first, const Shapes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Shapes polyline(const std::vector<Vec2>& corners) {
  Shapes lines;
  for (size_t i = 1; i < corners.size(); ++i) lines.emplace_back(Line{corners[i - 1], corners[i]});
  return lines;
}

inline Shapes polygon(std::vector<Vec2> corners) {
  corners.push_back(corners.front());
  return polyline(corners);
}

inline Shapes box(Vec2 min, Vec2 max) { return polygon({min, {max.x, min.y}, max, {min.x, max.y}}); }
inline Shapes circle(Vec2 center, double radius) { return {Circle{center, radius}}; }

/// Without constraints.
inline Sketch sketchOf(const Shapes& shapes) {
  Sketch sketch;
  for (const Shape& shape : shapes) sketch.add(Primitive{shape});
  return sketch;
}

}  // namespace inkcad::testing
