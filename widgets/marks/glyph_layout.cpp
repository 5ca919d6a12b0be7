#include "widgets/marks/glyph_layout.h"

namespace inkcad {
namespace {

// Pixels.
constexpr double kSide = 17;  // Odd, so that a line through the middle lies on whole pixels.
constexpr double kPitch = kSide + 2;
constexpr double kStandOff = 17;
constexpr double kSmallestLabelled = 18;

enum class Showing : std::uint8_t { Hardly, AsPoint, Clearly };

/// Places for a glyph's centre, best first, in the sketch's coordinates.
std::vector<Vec2> placesAround(Vec2 point, Vec2 outward, double pixel) {
  std::vector<Vec2> places;
  for (const double reach : {1.2, 2.1}) {
    for (const double turn : {0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, kPi}) {
      places.push_back(point + rotated(outward, turn) * (reach * kStandOff * pixel));
    }
  }
  return places;
}

std::vector<Vec2> placesAlong(const Shape& curve, Vec2 middleOfSketch, double pixel) {
  const double home = kindOf(curve) == Kind::Circle ? 0.125 : 0.5;
  const Vec2 inside = isRound(curve) ? circleOf(curve).center : middleOfSketch;
  const double outward = cross(tangentAt(curve, home), pointAt(curve, home) - inside) < 0 ? -1 : 1;
  std::vector<Vec2> places;
  for (const double side : {outward, -outward}) {
    for (const double step : {0.0, 1.0, -1.0, 2.0, -2.0}) {
      const double shift = 1.1 * step * kPitch * pixel / lengthOf(curve);
      if (std::abs(shift) > 0.45) continue;
      places.push_back(pointAt(curve, home + shift) +
                       leftOf(tangentAt(curve, home + shift)) * (side * kStandOff * pixel));
    }
  }
  return places;
}

/// One list of places for each glyph that the constraint gets.
std::vector<std::vector<Vec2>> placesFor(const Sketch& sketch, const Constraint& constraint,
                                         Vec2 middleOfSketch, double pixel) {
  using enum ConstraintType;
  std::vector<Ref> refs = sketch.orderedRefs(constraint);
  if (constraint.type == Tangent && !isEnd(refs[0])) {
    const Circle round = circleOf(sketch.shape(refs[1].primitive));
    const Vec2 touch = projectOnCarrier(sketch.shape(refs[0].primitive), round.center);
    return {placesAround(touch, unit(touch - round.center), pixel)};
  }
  // A relation between things that lie apart is shown on each; one that has a single place, only there.
  const bool onEach = constraint.type == Equal || constraint.type == Parallel ||
                      constraint.type == Perpendicular || constraint.type == Horizontal ||
                      constraint.type == Vertical || constraint.type == Symmetric ||
                      constraint.type == Offset;
  refs.resize(std::min<size_t>(refs.size(), onEach ? 2 : 1));
  std::vector<std::vector<Vec2>> lists;
  for (const Ref ref : refs) {
    if (kindOf(sketch.shape(ref.primitive)) == Kind::Circle && sketch.role(ref) == Role::Round &&
        lengthOf(sketch.shape(ref.primitive)) < 8 * kPitch * pixel) {
      const Circle hole = circleOf(sketch.shape(ref.primitive));
      lists.push_back(placesAround(hole.center, heading(kPi / 4), pixel + hole.radius / kStandOff));
      continue;
    }
    lists.push_back(
        sketch.role(ref) == Role::Point
            ? placesAround(sketch.position(ref), unit(sketch.position(ref) - middleOfSketch), pixel)
            : placesAlong(sketch.shape(ref.primitive), middleOfSketch, pixel));
  }
  return lists;
}

}  // namespace

std::vector<Glyph> layOutGlyphs(const Sketch& sketch, const Frame& frame, Occupancy& occupancy) {
  const double pixel = frame.viewport.pixel();
  const Bounds view = frame.viewport.visible(frame.size);
  Bounds whole;
  std::vector<Showing> showing{Showing::AsPoint};
  for (const Primitive& primitive : sketch.primitives()) {
    const Bounds bounds = boundsOf(primitive.shape);
    whole.add(bounds);
    showing.resize(primitive.id + 1);
    if (kindOf(primitive.shape) == Kind::Point) {
      showing.back() = Showing::AsPoint;
    } else if (bounds.longSide() >= kSmallestLabelled * pixel &&
               norm(bounds.gapTo(view)) < bounds.longSide()) {
      showing.back() = Showing::Clearly;
    }
  }
  std::vector<Glyph> glyphs;
  for (const Constraint& constraint : sketch.constraints()) {
    const auto countOf = [&](Showing how) {
      return std::ranges::count(constraint.refs, how, [&](Ref ref) { return showing[ref.primitive]; });
    };
    if (isJoin(constraint) || isDimension(constraint.type) ||
        (countOf(Showing::Clearly) == 0 && countOf(Showing::Hardly) > 0))
      continue;
    for (const std::vector<Vec2>& places : placesFor(sketch, constraint, whole.center(), pixel)) {
      for (const Vec2 place : places) {
        const QRectF box = boxAround(frame.viewport.toScreen(place), {kSide, kSide});
        if (!occupancy.hasRoom(box) || occupancy.coversCurve(box)) continue;
        occupancy.addBox(box);
        glyphs.push_back({constraint.id, box});
        break;
      }
    }
  }
  return glyphs;
}

}  // namespace inkcad
