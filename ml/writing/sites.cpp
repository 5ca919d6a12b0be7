#include "ml/writing/sites.h"

namespace inkcad {
namespace {

/// People measure to the edge of a round where it ends a slot or bounds the whole part.
void addExtremes(const Primitive& round, const Bounds& whole, double tolerance, std::vector<Site>& points) {
  const Circle circle = circleOf(round.shape);
  const bool endsSlot = hasEnds(round.shape) && lengthOf(round.shape) > radians(120) * circle.radius;
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const Vec2 place = circle.center + way * circle.radius;
    const bool outermost = dot(place, way) > std::max(dot(whole.min, way), dot(whole.max, way)) - tolerance;
    if ((endsSlot || outermost) && distanceTo(round.shape, place) < tolerance) {
      points.push_back({SiteKind::Extreme, {round.id}, Point{place}, round.construction});
    }
  }
}

}  // namespace

std::vector<Site> sitesOf(std::span<const Primitive> primitives) {
  Bounds whole;
  for (const Primitive& primitive : primitives) whole.add(boundsOf(primitive.shape));
  const double tolerance = 1e-5 * whole.longSide();

  std::vector<Site> sites;
  std::vector<Site> points;
  for (const Primitive& primitive : primitives) {
    const Shape& shape = primitive.shape;
    if (kindOf(shape) != Kind::Point) {
      sites.push_back({SiteKind::Curve, {primitive.id}, shape, primitive.construction});
    }
    for (const Ref point : pointsOf(primitive.id, shape)) {
      points.push_back({isEnd(point) ? SiteKind::Vertex : SiteKind::Centre, point,
                        Point{positionOf(shape, point.part)}, primitive.construction});
    }
    if (isRound(shape)) addExtremes(primitive, whole, tolerance, points);
  }
  std::ranges::stable_sort(points, {}, &Site::kind);
  const size_t curves = sites.size();
  for (const Site& point : points) {
    const auto isHere = [&](const Site& other) { return distance(other.place(), point.place()) < tolerance; };
    if (std::ranges::none_of(std::span(sites).subspan(curves), isHere)) sites.push_back(point);
  }
  return sites;
}

}  // namespace inkcad
