#pragma once

#include <vector>

#include "core/sketch/sketch.h"

namespace inkcad {

/// Exact geometry with no constraints written: whatever holds in it is what its designer meant.
using Figure = std::vector<Primitive>;

/// A vertex of an outline, and how the outline passes it.
struct Corner {
  Vec2 at;
  double fillet = 0;   ///< Radius.
  double chamfer = 0;  ///< Length cut from each side.
  double sweep = 0;    ///< Of the edge that leaves this corner; 0 is straight.
};

using Outline = std::vector<Corner>;

enum class Closure : std::uint8_t { Open, Closed };

/// Fillets and chamfers that do not fit, or that touch a curved edge, are left sharp.
void addOutline(Figure& figure, const Outline& outline, Closure closure = Closure::Closed);

/// Fillets that take this share of the shortest curve, also between arcs. The same figure if they do not fit.
Figure withRoundCorners(const Figure& figure, double share);

Outline rectangle(Vec2 center, double width, double height);
Outline regularPolygon(Vec2 center, double radius, int sides, double firstAngle);

/// A belt round the circles, which come in counter-clockwise order. Two equal ones make a slot.
void addBelt(Figure& figure, const std::vector<Circle>& pulleys);

Arc arcBetween(Vec2 start, Vec2 end, double sweep);
Bounds boundsOf(const Figure& figure);
Figure mapped(Figure figure, const std::function<Vec2(Vec2)>& map);
Figure figureOf(const Sketch& sketch);
inline bool hasSpline(const Figure& figure) {
  return std::ranges::any_of(figure, isSpline, &Primitive::shape);
}

}  // namespace inkcad
