#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <variant>

#include "core/geometry/bounds.h"
#include "core/geometry/spline.h"
#include "core/geometry/vec2.h"

namespace inkcad {

struct Line {
  Vec2 start;
  Vec2 end;
  bool operator==(const Line&) const = default;
};

struct Circle {
  Vec2 center;
  double radius = 0;
  bool operator==(const Circle&) const = default;
};

/// The centre of the arc with these ends and this height. Generic for the solver's derivatives.
template <class T>
Vec<T> arcCenter(const Vec<T>& start, const Vec<T>& end, const T& height) {
  const Vec<T> half = (end - start) * T(0.5);
  return start + half + leftOf(half) * ((dot(half, half) - height * height) / (T(2) * height * norm(half)));
}

template <class T>
Vec<T> arcMiddle(const Vec<T>& start, const Vec<T>& end, const T& height) {
  const Vec<T> chord = end - start;
  return start + chord * T(0.5) - leftOf(chord) * (height / norm(chord));
}

/// Held by its ends, so that joins are exact and "least movement" means what the eye sees.
struct Arc {
  Vec2 start;
  Vec2 end;
  double height = 0;  ///< From the chord to the middle; positive for a counter-clockwise arc.

  Vec2 center() const { return arcCenter(start, end, height); }
  Vec2 middle() const { return arcMiddle(start, end, height); }
  double radius() const {
    return (dot(end - start, end - start) / 4 + height * height) / std::abs(2 * height);
  }
  double startAngle() const { return angleOf(start - center()); }
  double sweep() const { return 4 * std::atan2(2 * height, distance(start, end)); }
  bool operator==(const Arc&) const = default;
};

struct Point {
  Vec2 at;
  bool operator==(const Point&) const = default;
};

using Shape = std::variant<Line, Circle, Arc, Point, Spline>;

/// In the order of `Shape`'s alternatives.
enum class Kind : std::uint8_t { Line, Circle, Arc, Point, Spline };
inline constexpr int kKindCount = 5;

/// The kinds before `Spline`, which a few numbers describe.
inline constexpr int kPlainKindCount = 4;

inline Kind kindOf(const Shape& shape) { return static_cast<Kind>(shape.index()); }
inline bool isLine(const Shape& shape) { return kindOf(shape) == Kind::Line; }
inline bool isSpline(const Shape& shape) { return kindOf(shape) == Kind::Spline; }
inline bool hasEnds(const Shape& shape) {
  const auto* spline = std::get_if<Spline>(&shape);
  return spline != nullptr ? !spline->closed() : isLine(shape) || kindOf(shape) == Kind::Arc;
}
inline bool isRound(const Shape& shape) {
  return kindOf(shape) == Kind::Circle || kindOf(shape) == Kind::Arc;
}

/// One lambda for each alternative, for `std::visit`.
template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};

/// The height is 0 where the three points are in line.
Arc arcThrough(Vec2 start, Vec2 via, Vec2 end);
Arc arcAround(const Circle& circle, double startAngle, double sweep);

/// The full circle of a circle or an arc.
Circle circleOf(const Shape& round);

/// `t` runs from 0 to 1 at even speed; a circle starts at its right.
Vec2 pointAt(const Shape& shape, double t);
Vec2 tangentAt(const Shape& shape, double t);
Vec2 startOf(const Shape& shape);
Vec2 endOf(const Shape& shape);
double lengthOf(const Shape& shape);

/// The `t` of the nearest point on the shape.
double nearestParameter(const Shape& shape, Vec2 p);
double distanceTo(const Shape& shape, Vec2 p);

/// The nearest point on the endless line or the full circle that carries the shape. A spline carries itself.
Vec2 projectOnCarrier(const Shape& shape, Vec2 p);

Bounds boundsOf(const Shape& shape);
Bounds boundsOf(std::span<const Shape> shapes);
Bounds boundsOf(std::span<const Vec2> points);

Shape reversed(const Shape& shape);
Shape counterClockwise(const Shape& shape);

/// A curve with its ends moved; an arc keeps its middle.
Shape withEnds(const Shape& shape, Vec2 start, Vec2 end);

/// Moves the shape's defining points. Exact for maps that keep angles, close for gentle others.
Shape mapped(const Shape& shape, const std::function<Vec2(Vec2)>& map);

/// Not finite, or with no length, radius or bend.
bool isDegenerate(const Shape& shape);

/// The largest gap between matching points of two shapes, whichever way each runs.
double shapeGap(const Shape& a, const Shape& b);

}  // namespace inkcad
