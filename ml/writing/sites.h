#pragma once

#include <array>

#include "core/sketch/sketch.h"

namespace inkcad {

enum class SiteKind : std::uint8_t { Curve, Vertex, Centre, Extreme };

/// Something that a written size can point at. An extreme is the top, bottom, left or right of a round.
struct Site {
  SiteKind kind = SiteKind::Curve;
  Ref ref;
  Shape shape;  ///< A point, unless the site is a curve.
  bool construction = false;

  Vec2 place() const { return startOf(shape); }
};

/// The curves first. Points that coincide are one site.
std::vector<Site> sitesOf(std::span<const Primitive> primitives);

/// How a written size measures. `Curve` is a line's length or a round's radius or diameter.
enum class Measure : std::uint8_t { Curve, Horizontal, Vertical, Aligned, Angle, Nothing };
inline constexpr int kMeasureCount = 6;

/// What a piece of writing measures.
struct Target {
  Measure measure = Measure::Nothing;

  /// The one curve twice; two points, the left or the lower first; or an angle's arms, counter-clockwise.
  std::array<size_t, 2> sites{};
};

}  // namespace inkcad
