#include "core/edit/offers.h"

#include <array>

#include "core/edit/ties.h"
#include "core/sketch/contours.h"
#include "core/sketch/joints.h"

namespace inkcad {
namespace {

using enum ConstraintType;
using Constraints = std::vector<Constraint>;

std::vector<Ref> withCentres(const Sketch& sketch, std::vector<Ref> refs) {
  for (Ref& ref : refs) {
    if (sketch.role(ref) == Role::Round) ref.part = Part::Center;
  }
  return refs;
}

Constraints onEach(ConstraintType type, std::span<const Ref> refs) {
  Constraints all;
  for (const Ref ref : refs) all.push_back({type, {ref}});
  return all;
}

Constraints withFirst(ConstraintType type, std::span<const Ref> refs) {
  Constraints all;
  for (const Ref ref : refs.subspan(1)) all.push_back({type, {refs.front(), ref}});
  return all;
}

Constraints symmetry(const Sketch& sketch, std::vector<Ref> refs) {
  // The mirror is the construction line, or else the line that was picked last.
  std::ranges::stable_sort(refs, {}, [&](Ref ref) {
    return sketch.role(ref) == Role::Line
               ? 1 + static_cast<int>(sketch.findPrimitive(ref.primitive)->construction)
               : 0;
  });
  const Ref a = refs[0];
  const Ref b = refs[1];
  const Ref axis = refs[2];
  if (sketch.role(a) != sketch.role(b) || sketch.role(axis) != Role::Line) return {};
  if (sketch.role(a) == Role::Point) return {{Symmetric, refs}};
  if (sketch.role(a) == Role::Round) return {{Symmetric, withCentres(sketch, refs)}, {Equal, {a, b}}};
  const auto along = [&](Ref line) {
    return dot(tangentAt(sketch.shape(line.primitive), 0), tangentAt(sketch.shape(axis.primitive), 0));
  };
  const bool sameWay = along(a) * along(b) > 0;
  return {{Symmetric, {{a.primitive, Part::Start}, {b.primitive, sameWay ? Part::Start : Part::End}, axis}},
          {Symmetric, {{a.primitive, Part::End}, {b.primitive, sameWay ? Part::End : Part::Start}, axis}}};
}

Constraints betweenTwo(const Sketch& sketch, std::vector<Ref> points) {
  if (!std::ranges::all_of(points, [&](Ref ref) { return sketch.role(ref) == Role::Point; })) return {};
  const Vec2 mean =
      (sketch.position(points[0]) + sketch.position(points[1]) + sketch.position(points[2])) / 3;
  std::ranges::stable_sort(points, {}, [&](Ref ref) { return distance(sketch.position(ref), mean); });
  return {{Midpoint, points}};
}

Constraints proposed(const Sketch& sketch, const std::vector<Ref>& refs, ConstraintType type) {
  const auto count = [&](Role role) {
    return std::ranges::count(refs, role, [&](Ref ref) { return sketch.role(ref); });
  };
  switch (type) {
    case Fix:
      return onEach(type, refs);
    case Horizontal:
    case Vertical:
      return count(Role::Line) > 0 ? onEach(type, refs) : withFirst(type, withCentres(sketch, refs));
    case Concentric:
      return count(Role::Round) > 0 ? withFirst(type, refs) : Constraints{};
    case Equal:
    case Parallel:
      return withFirst(type, refs);
    case Symmetric:
      return refs.size() == 3 ? symmetry(sketch, refs) : Constraints{};
    case Midpoint:
      if (refs.size() == 3) return betweenTwo(sketch, withCentres(sketch, refs));
      [[fallthrough]];
    default:
      if (refs.size() != 2) return {};
      return {atSplineEnds(sketch, {type, refs})};
  }
}

/// The two sides of the outline that would meet here if they were not rounded off.
std::vector<Ref> sidesThrough(const Sketch& sketch, const Contour& contour, Vec2 corner) {
  const double tolerance = 1e-9 * boundsOf(contour.shapes).longSide();
  std::vector<Ref> sides;
  for (const Id id : contour.primitives) {
    const Shape& side = sketch.shape(id);
    if (!isLine(side) || distance(projectOnCarrier(side, corner), corner) > tolerance) continue;
    if (distanceTo(side, corner) <= tolerance) return {};
    if (sides.empty() ||
        (sides.size() == 1 &&
         std::abs(dot(tangentAt(side, 0), tangentAt(sketch.shape(sides[0].primitive), 0))) < 1e-9))
      sides.push_back({id});
  }
  return sides;
}

Ref pointWhereMeet(Sketch& sketch, const std::vector<Ref>& sides, Vec2 place) {
  for (const Constraint& c : sketch.constraintsOn(sides[0].primitive)) {
    const Ref point = sketch.orderedRefs(c).front();
    const bool held = c.type == Coincident && kindOf(sketch.shape(point.primitive)) == Kind::Point &&
                      point.primitive != kOrigin;
    if (held && distance(sketch.position(point), place) < toleranceOf(sketch)) return point;
  }
  const Ref point{sketch.add(Primitive{Point{place}, true})};
  for (const Ref side : sides) join(sketch, point, side);
  return point;
}

/// The one or two points whose middle is the outline's. A plate with rounded corners gets points at two
/// of its sharp ones, which stay opposite whatever becomes of the radii.
std::vector<Ref> pointsAcross(Sketch& sketch, const Contour& contour) {
  constexpr size_t kMostCurves = 200;
  if (contour.shapes.size() == 1 && isRound(contour.shapes.front()))
    return {{contour.primitives.front(), Part::Center}};
  const Bounds bounds = boundsOf(contour.shapes);
  const std::array corners{std::pair{bounds.min, sidesThrough(sketch, contour, bounds.min)},
                           std::pair{bounds.max, sidesThrough(sketch, contour, bounds.max)}};
  std::vector<Ref> points;
  if (corners[0].second.size() == 2 && corners[1].second.size() == 2) {
    for (const auto& [place, sides] : corners) {
      points.push_back(pointWhereMeet(sketch, sides, place));
    }
    return points;
  }
  for (const Id id : contour.primitives | std::views::take(kMostCurves)) {
    std::ranges::copy(pointsOf(id, sketch.shape(id)), std::back_inserter(points));
  }
  std::vector<Ref> best;
  double bestScore = 0;
  for (const Ref a : points) {
    for (const Ref b : points) {
      const double miss = distance(lerp(sketch.position(a), sketch.position(b), 0.5), bounds.center());
      const double score = distance(sketch.position(a), sketch.position(b)) - 20 * miss;
      if (miss < 0.05 * bounds.longSide() && score > bestScore)
        std::tie(best, bestScore) = std::pair{std::vector{a, b}, score};
    }
  }
  return best;
}

}  // namespace

std::vector<Constraint> constraintsFor(const Sketch& sketch, std::span<const Ref> picked,
                                       ConstraintType type) {
  if (picked.empty() || isDimension(type) || type == Offset) return {};
  const Constraints all = proposed(sketch, {picked.begin(), picked.end()}, type);
  const auto makesSense = [&](const Constraint& c) {
    const bool onItself = c.refs.size() == 2 && c.refs[0].primitive == c.refs[1].primitive &&
                          type != Horizontal && type != Vertical &&
                          !(isJoin(c) && isSpline(sketch.shape(c.refs[0].primitive)));
    return sketch.isWellFormed(c) && !onItself && std::ranges::max(c.refs).primitive != kOrigin;
  };
  return std::ranges::all_of(all, makesSense) ? all : Constraints{};
}

std::vector<Constraint> centring(Sketch& sketch, std::span<const Id> ids) {
  if (ids.empty()) return {};
  const std::vector<Contour> contours = cutContours(sketch);
  const auto inner = std::ranges::find_if(contours, [&](const Contour& contour) {
    return contour.closed && ids.size() <= contour.primitives.size() &&
           std::ranges::all_of(ids, [&](Id id) { return std::ranges::count(contour.primitives, id) > 0; });
  });
  if (inner == contours.end()) return {};
  const std::vector<size_t> around = surroundings(contours)[static_cast<size_t>(inner - contours.begin())];
  const auto holding = [](Ref middle, std::vector<Ref> refs) {
    refs.insert(refs.begin(), middle);
    return Constraint{refs.size() == 2 ? Coincident : Midpoint, refs};
  };
  const std::vector<Ref> own = pointsAcross(sketch, *inner);
  if (own.empty()) return {};
  if (around.empty()) return {holding({kOrigin}, own)};
  const Contour& outer = contours[around.front()];
  const std::vector<Ref> across = pointsAcross(sketch, outer);
  if (across.empty()) return {};
  const Ref middle{sketch.add(Primitive{Point{boundsOf(outer.shapes).center()}, true})};
  return {holding(middle, across), holding(middle, own)};
}

}  // namespace inkcad
