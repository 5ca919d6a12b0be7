#pragma once

#include <array>
#include <vector>

#include "core/sketch/sketch.h"

namespace inkcad {

/// The type head's classes: the kinds in their order, and "nothing".
inline constexpr int kShapeClasses = kKindCount;
inline constexpr int kNothingClass = kShapeClasses;

/// A shape seen from a token's anchor, in units of `kParameterUnit` raster pixels:
///   0-1  the middle of an open curve, the top of a closed spline, or a point
///   2-3  half the chord with its angle doubled, which is the same either way along it
///   4-5  from the chord's middle to the curve's
///   6-8  a circle's centre and radius
inline constexpr int kShapeParameters = 9;
inline constexpr double kParameterUnit = 32;
using ShapeParameters = std::array<float, kShapeParameters>;

ShapeParameters encodeShape(const Shape& shape, Vec2 anchor);
Shape decodeShape(Kind kind, const ShapeParameters& parameters, Vec2 anchor);

/// 1 for the parameters that the kind uses, else 0.
ShapeParameters usedParameters(Kind kind);

/// Where the token that speaks for a shape should sit: its middle, or its top if it is closed.
Vec2 keyPointOf(const Shape& shape);

/// What one query of the primitive network says, in raster pixels.
struct Guess {
  Vec2 anchor;
  float presence = 0;  ///< The chance that this query is the one that speaks for its primitive.
  std::array<float, kKindCount> kinds{};
  float construction = 0;
  ShapeParameters parameters{};

  Kind kind() const { return static_cast<Kind>(std::ranges::max_element(kinds) - kinds.begin()); }
  Shape shape() const { return decodeShape(kind(), parameters, anchor); }
};

/// Neighbouring queries share the vote for one primitive; this adds their votes up. Surest first.
std::vector<Guess> pooled(std::vector<Guess> guesses);

}  // namespace inkcad
