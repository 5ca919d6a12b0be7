#include "core/geometry/shape.h"

#include "core/geometry/landmarks.h"
#include "core/geometry/spline_edits.h"

namespace inkcad {

Arc arcThrough(Vec2 start, Vec2 via, Vec2 end) {
  // The turn at any point of an arc is half its sweep.
  const double turn = angleBetween(via - start, end - via);
  return {start, end, distance(start, end) / 2 * std::tan(turn / 2)};
}

Arc arcAround(const Circle& circle, double startAngle, double sweep) {
  const double rise = std::sin(sweep / 4);
  return {circle.center + heading(startAngle) * circle.radius,
          circle.center + heading(startAngle + sweep) * circle.radius,
          std::copysign(2 * circle.radius * rise * rise, sweep)};
}

Circle circleOf(const Shape& round) {
  if (const auto* arc = std::get_if<Arc>(&round)) return {arc->center(), arc->radius()};
  return std::get<Circle>(round);
}

Vec2 pointAt(const Shape& shape, double t) {
  return std::visit(
      Match{[&](const Line& line) { return lerp(line.start, line.end, t); },
            [&](const Circle& circle) { return circle.center + heading(t * kTau) * circle.radius; },
            [&](const Arc& arc) {
              const Vec2 center = arc.center();
              return center + rotated(arc.start - center, t * arc.sweep());
            },
            [](const Point& point) { return point.at; },
            [&](const Spline& spline) { return spline.pointAt(t); }},
      shape);
}

Vec2 tangentAt(const Shape& shape, double t) {
  return std::visit(
      Match{[](const Line& line) { return unit(line.end - line.start); },
            [&](const Circle&) { return leftOf(heading(t * kTau)); },
            [&](const Arc& arc) { return rotated(unit(arc.end - arc.start), (t - 0.5) * arc.sweep()); },
            [](const Point&) { return Vec2{1, 0}; },
            [&](const Spline& spline) { return spline.tangentAt(t); }},
      shape);
}

Vec2 startOf(const Shape& shape) {
  if (const auto* line = std::get_if<Line>(&shape)) return line->start;
  if (const auto* arc = std::get_if<Arc>(&shape)) return arc->start;
  return pointAt(shape, 0);
}

Vec2 endOf(const Shape& shape) {
  if (const auto* line = std::get_if<Line>(&shape)) return line->end;
  if (const auto* arc = std::get_if<Arc>(&shape)) return arc->end;
  return hasEnds(shape) ? std::get<Spline>(shape).points().back() : startOf(shape);
}

double lengthOf(const Shape& shape) {
  return std::visit(
      Match{[](const Line& line) { return distance(line.start, line.end); },
            [](const Circle& circle) { return kTau * circle.radius; },
            [](const Arc& arc) { return arc.radius() * std::abs(arc.sweep()); },
            [](const Point&) { return 0.0; }, [](const Spline& spline) { return spline.length(); }},
      shape);
}

double nearestParameter(const Shape& shape, Vec2 p) {
  return std::visit(
      Match{[&](const Line& line) {
              const Vec2 along = line.end - line.start;
              const double squared = dot(along, along);
              return squared > 0 ? std::clamp(dot(p - line.start, along) / squared, 0.0, 1.0) : 0;
            },
            [&](const Circle& circle) { return positiveAngle(angleOf(p - circle.center)) / kTau; },
            [&](const Arc& arc) {
              const Vec2 center = arc.center();
              const double fromMiddle = angleBetween(arc.middle() - center, p - center);
              return std::clamp(0.5 + fromMiddle / arc.sweep(), 0.0, 1.0);
            },
            [](const Point&) { return 0.0; },
            [&](const Spline& spline) { return spline.nearestParameter(p); }},
      shape);
}

Vec2 projectOnCarrier(const Shape& shape, Vec2 p) {
  if (isRound(shape)) {
    const Circle circle = circleOf(shape);
    return circle.center + unit(p - circle.center) * circle.radius;
  }
  if (const auto* line = std::get_if<Line>(&shape)) {
    const Vec2 along = unit(line->end - line->start);
    return line->start + along * dot(p - line->start, along);
  }
  return pointAt(shape, nearestParameter(shape, p));
}

double distanceTo(const Shape& shape, Vec2 p) {
  if (kindOf(shape) == Kind::Line) return distance(p, pointAt(shape, nearestParameter(shape, p)));
  const Vec2 foot = projectOnCarrier(shape, p);
  // An arc is the part of its circle on one side of its chord.
  const auto* arc = std::get_if<Arc>(&shape);
  if (arc != nullptr && cross(arc->end - arc->start, foot - arc->start) * arc->height > 0) {
    return std::min(distance(p, arc->start), distance(p, arc->end));
  }
  return distance(p, foot);
}

Bounds boundsOf(const Shape& shape) {
  if (const auto* spline = std::get_if<Spline>(&shape)) return spline->bounds();
  Bounds bounds;
  bounds.add(startOf(shape));
  bounds.add(endOf(shape));
  if (!isRound(shape)) return bounds;
  const Circle circle = circleOf(shape);
  const auto* arc = std::get_if<Arc>(&shape);
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const Vec2 extreme = circle.center + axis * circle.radius;
    if (arc == nullptr || cross(arc->end - arc->start, extreme - arc->start) * arc->height < 0) {
      bounds.add(extreme);
    }
  }
  return bounds;
}

Bounds boundsOf(std::span<const Shape> shapes) {
  Bounds bounds;
  for (const Shape& shape : shapes) bounds.add(boundsOf(shape));
  return bounds;
}

Bounds boundsOf(std::span<const Vec2> points) {
  Bounds bounds;
  for (const Vec2 p : points) bounds.add(p);
  return bounds;
}

Shape reversed(const Shape& shape) {
  if (const auto* line = std::get_if<Line>(&shape)) return Line{line->end, line->start};
  if (const auto* arc = std::get_if<Arc>(&shape)) return Arc{arc->end, arc->start, -arc->height};
  const auto* spline = std::get_if<Spline>(&shape);
  if (spline == nullptr) return shape;
  std::vector<Vec2> points = spline->points();
  std::reverse(points.begin() + (spline->closed() ? 1 : 0), points.end());
  return Spline(std::move(points), spline->closed());
}

Shape counterClockwise(const Shape& shape) {
  const auto* arc = std::get_if<Arc>(&shape);
  return arc != nullptr && arc->height < 0 ? reversed(shape) : shape;
}

Shape withEnds(const Shape& shape, Vec2 start, Vec2 end) {
  if (const auto* arc = std::get_if<Arc>(&shape)) return arcThrough(start, arc->middle(), end);
  if (const auto* spline = std::get_if<Spline>(&shape)) return stretched(*spline, start, end);
  return Line{start, end};
}

Shape mapped(const Shape& shape, const std::function<Vec2(Vec2)>& map) {
  return std::visit(
      Match{[&](const Line& line) -> Shape { return Line{map(line.start), map(line.end)}; },
            [&](const Circle& circle) -> Shape {
              const Vec2 center = map(circle.center);
              return Circle{center, distance(center, map(circle.center + heading(kPi / 4) * circle.radius))};
            },
            [&](const Arc& arc) -> Shape {
              return arcThrough(map(arc.start), map(arc.middle()), map(arc.end));
            },
            [&](const Point& point) -> Shape { return Point{map(point.at)}; },
            [&](const Spline& spline) -> Shape {
              std::vector<Vec2> points = spline.points();
              std::ranges::transform(points, points.begin(), map);
              return Spline(std::move(points), spline.closed());
            }},
      shape);
}

bool isDegenerate(const Shape& shape) {
  constexpr double kLeastSweep = 1e-7;  // Nearer to no turn or a full one, the centre is rounding noise.
  const Vec2 middle = pointAt(shape, 0.5);
  if (!std::isfinite(middle.x + middle.y)) return true;
  if (const auto* arc = std::get_if<Arc>(&shape)) {
    return std::abs(std::abs(arc->sweep()) - kPi) > kPi - kLeastSweep;
  }
  return kindOf(shape) != Kind::Point && lengthOf(shape) <= 0;
}

double shapeGap(const Shape& a, const Shape& b) { return landmarkGap(landmarksOf(a), landmarksOf(b)); }

}  // namespace inkcad
