#include "core/edit/corners.h"

#include "core/edit/ties.h"
#include "core/geometry/curves.h"
#include "core/sketch/contours.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr double kLeastTurn = radians(2);

Arc filletArc(const Sketch& sketch, const Joint& corner, double radius) {
  const Shape in = towards(sketch, corner[0]);
  const Shape out = reversed(towards(sketch, corner[1]));
  const double side = std::copysign(1.0, turnAt(sketch, corner));
  const std::optional a = offsetBy(in, side * radius);
  const std::optional b = offsetBy(out, side * radius);
  const double tolerance = toleranceOf(sketch);
  if (const std::optional centre = a && b ? carrierCrossingNear(*a, *b, endOf(in), 0) : std::nullopt) {
    const Vec2 start = projectOnCarrier(in, *centre);
    const Vec2 end = projectOnCarrier(out, *centre);
    const double left =
        std::min({distance(start, startOf(in)), distance(end, endOf(out)), distance(start, end)});
    if (std::max(distanceTo(in, start), distanceTo(out, end)) < tolerance && left > 100 * tolerance) {
      return std::get<Arc>(respanned(arcAround({*centre, radius}, 0, side), start, end));
    }
  }
  throw Error("That radius is too large for the curves beside the corner.");
}

/// Rewrites what depends on a line's length in terms of its ends, which can then pass to the corner's point.
void holdByEnds(Sketch& sketch, Id line) {
  const Ref start{line, Part::Start};
  const Ref end{line, Part::End};
  Id twin = 0;
  for (Constraint& c : sketch.constraintsOn(line)) {
    if (kindOf(sketch.shape(line)) != Kind::Line || std::ranges::count(c.refs, Ref{line}) == 0) continue;
    if (c.type == Length) {
      c.type = Distance;
      c.refs = {start, end};
    } else if (c.type == Midpoint) {
      c.refs = {sketch.orderedRefs(c).front(), start, end};
    } else if ((c.type == Equal && !c.inferred) || c.type == Fix) {
      if (twin == 0) {
        twin = sketch.add(Primitive{sketch.shape(line), true});
        join(sketch, {twin, Part::Start}, start);
        join(sketch, {twin, Part::End}, end);
      }
      std::ranges::replace(c.refs, Ref{line}, Ref{twin});
    }
    sketch.replace(c);
  }
}

Id roundOff(Sketch& sketch, const Joint& corner, double radius, std::vector<Id>& changed) {
  const Arc arc = filletArc(sketch, corner, radius);
  const bool construction = sketch.findPrimitive(corner[0].primitive)->construction;
  for (const Ref end : corner) holdByEnds(sketch, end.primitive);
  const Ref tip{sketch.add(Primitive{Point{sketch.position(corner[0])}, true})};
  for (const Ref end : corner) repoint(sketch, end, tip);
  const bool used = std::ranges::any_of(sketch.constraintsOn(tip.primitive), [&](const Constraint& c) {
    return c.refs.size() == 1 || std::ranges::count(c.refs, tip) == 1;
  });
  if (used) {
    for (const Ref end : corner) join(sketch, tip, {end.primitive});
    changed.push_back(tip.primitive);
  } else {
    sketch.removePrimitives(std::array{tip.primitive});
  }
  const Id id = sketch.add(Primitive{arc, construction});
  for (const auto& [end, own] :
       {std::pair{corner[0], Ref{id, Part::Start}}, {corner[1], Ref{id, Part::End}}}) {
    moveEnd(sketch, end, sketch.position(own));
    join(sketch, end, own);
    sketch.add(Constraint{Tangent, {{end.primitive}, {id}}});
    changed.push_back(end.primitive);
  }
  changed.push_back(id);
  return id;
}

}  // namespace

std::vector<Joint> cornersAmong(const Sketch& sketch, std::span<const Ref> picked) {
  const std::set<Ref> held(picked.begin(), picked.end());
  std::vector<Joint> corners;
  for (const auto& [a, b] : partnersOfEnds(sketch)) {
    const bool meant = held.contains(a) || held.contains(b) ||
                       (held.contains({a.primitive}) && held.contains({b.primitive}));
    const bool plain = !isSpline(sketch.shape(a.primitive)) && !isSpline(sketch.shape(b.primitive));
    if (a < b && meant && plain &&
        std::abs(std::abs(turnAt(sketch, {a, b})) - kPi / 2) < kPi / 2 - kLeastTurn)
      corners.push_back({a, b});
  }
  return corners;
}

double filletRoom(const Sketch& sketch, std::span<const Joint> corners, double share) {
  double room = Bounds::kFar;
  for (const Joint& corner : corners) {
    const double shorter =
        std::min(lengthOf(sketch.shape(corner[0].primitive)), lengthOf(sketch.shape(corner[1].primitive)));
    room = std::min(room, share * shorter / std::tan(std::abs(turnAt(sketch, corner)) / 2));
  }
  return room;
}

Edited fillet(Sketch sketch, std::span<const Joint> corners, double radius) {
  std::vector<Id> changed;
  std::vector<Id> arcs;
  for (const Joint& corner : corners) {
    if (!sketch.contains(corner[0]) || !sketch.contains(corner[1])) continue;
    arcs.push_back(roundOff(sketch, corner, radius, changed));
    if (arcs.size() > 1)
      sketch.add(Constraint{.type = Equal, .refs = {{arcs.front()}, {arcs.back()}}, .inferred = true});
  }
  Edited edited = settled(sketch, changed);
  edited.made = arcs;
  return edited;
}

Edited sharpen(Sketch sketch, std::span<const Id> curves) {
  std::vector<Id> changed;
  for (const Id curve : curves) {
    const std::map<Ref, Ref> partners = partnersOfEnds(sketch);
    const std::optional tip = sharpCornerOf(sketch, partners, curve);
    if (!tip) continue;
    const Joint corner{partners.at({curve, Part::Start}), partners.at({curve, Part::End})};
    removeKeepingTies(sketch, std::array{curve});
    std::erase(changed, curve);
    for (const Ref end : corner) {
      moveEnd(sketch, end, *tip);
      changed.push_back(end.primitive);
    }
    join(sketch, corner[0], corner[1]);
  }
  return settled(sketch, changed);
}

}  // namespace inkcad
