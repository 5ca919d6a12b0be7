#include "core/edit/reread.h"

#include "core/edit/ties.h"
#include "core/ink/fit.h"
#include "core/sketch/joints.h"
#include "core/solver/equations.h"
#include "core/solver/gate.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr double kLeastBend = radians(20);
constexpr double kMostSamples = 300;

/// The few guesses that anyone would make of a corrected primitive: joined, level, tangent.
Edited withPlainGuesses(Edited edited, Id id) {
  const Sketch& sketch = edited.sketch;
  const Shape& shape = sketch.shape(id);
  if (!hasEnds(shape)) return edited;
  const double reach = 0.08 * boundsOf(shape).longSide();
  const std::map<Ref, Ref> partners = partnersOfEnds(sketch);
  std::vector<Mobile> mobiles{{id, 1, 2 * reach}};
  std::vector<Proposal> proposals;
  for (const Ref end : {Ref{id, Part::Start}, Ref{id, Part::End}}) {
    if (const auto partner = partners.find(end); partner != partners.end()) {
      const Id next = partner->second.primitive;
      if (mobiles.back().id != next) mobiles.push_back({next, 0.3, reach});
      if (!(isLine(shape) && isLine(sketch.shape(next))) &&
          std::abs(turnAt(sketch, {end, partner->second})) < radians(18)) {
        proposals.push_back({atSplineEnds(sketch, {Tangent, {{id}, {next}}})});
      }
      continue;
    }
    for (const Primitive& other : sketch.primitives()) {
      if (other.id == id || !hasEnds(other.shape)) continue;
      const Ref near = endNear(sketch, other.id, sketch.position(end));
      if (distance(sketch.position(near), sketch.position(end)) < reach)
        proposals.push_back({{Coincident, {near, end}}});
    }
  }
  for (const ConstraintType level : {Horizontal, Vertical}) {
    const Constraint guess{level, {{id}}};
    if (isLine(shape) && violation(sketch, guess, 1) < radians(6)) proposals.push_back({guess});
  }
  edited.sketch = admit(sketch, mobiles, proposals);
  return edited;
}

Arc bowed(const Drawing& drawing, Id id) {
  const Shape& line = drawing.sketch.shape(id);
  const Vec2 chord = endOf(line) - startOf(line);
  const Shape fit = fitShape(Kind::Arc, inkOf(drawing, id));
  double sweep =
      std::copysign(2 * kLeastBend, cross(pointAt(line, 0.5) - drawing.sketch.bounds().center(), chord));
  if (const auto* arc = std::get_if<Arc>(&fit)) {
    sweep = std::copysign(std::clamp(std::abs(arc->sweep()), kLeastBend, kPi),
                          arc->height * dot(arc->end - arc->start, chord));
  }
  return {startOf(line), endOf(line), norm(chord) / 2 * std::tan(sweep / 4)};
}

}  // namespace

std::vector<Vec2> inkOf(const Drawing& drawing, Id primitive) {
  std::vector<Vec2> share;
  for (const KeptStroke& stroke : drawing.ink.all()) {
    if (std::ranges::count(stroke.primitives, primitive) == 0) continue;
    const double spacing =
        std::max(lengthOf(drawing.sketch.shape(primitive)) / 40, lengthOf(*stroke.samples) / kMostSamples);
    for (const Vec2 p : pointsOf(resampled(*stroke.samples, spacing))) {
      const auto gap = [&](Id id) { return distanceTo(drawing.sketch.shape(id), p); };
      if (std::ranges::min(stroke.primitives, {}, gap) == primitive) share.push_back(p);
    }
  }
  return share;
}

double drawnRadiusAt(const Drawing& drawing, const Joint& corner) {
  const Vec2 place = drawing.sketch.position(corner[0]);
  // Constraints have moved the corner off its ink, and the hand wanders, so the ink close by gives the tip.
  std::array<Shape, 2> sides;
  for (size_t i = 0; i < 2; ++i) {
    std::vector<Vec2> ink = inkOf(drawing, corner[i].primitive);
    const double reach =
        std::min(0.6 * lengthOf(drawing.sketch.shape(corner[i].primitive)), 75 * drawing.pixel);
    std::erase_if(ink,
                  [&](Vec2 p) { return distance(p, place) > reach || distance(p, place) < 0.3 * reach; });
    if (ink.size() < 2) return 0;
    sides[i] = fitShape(Kind::Line, ink);
  }
  const Vec2 tip = meetingPoint(sides[0], sides[1], place, Bounds::kFar);
  const KeptStroke* stroke = drawing.ink.find(drawing.latest);
  if (stroke == nullptr) return 0;
  const Stroke& ink = *stroke->samples;
  if (std::min(distance(ink.front().at, tip), distance(ink.back().at, tip)) < 20 * drawing.pixel) return 0;
  double missed = Bounds::kFar;
  for (size_t i = 1; i < ink.size(); ++i)
    missed = std::min(missed, distanceTo(Line{ink[i - 1].at, ink[i].at}, tip));
  return missed / (1 / std::cos(turnAt(drawing.sketch, corner) / 2) - 1);
}

Edited reshape(const Drawing& drawing, Id primitive, Kind kind) {
  Sketch sketch = drawing.sketch;
  if (sketch.findPrimitive(primitive) == nullptr || !hasEnds(sketch.shape(primitive))) return {sketch};
  const Shape shape = sketch.shape(primitive);
  if (kind == Kind::Arc && !isRound(shape)) sketch.setShape(primitive, bowed(drawing, primitive));
  if (kind == Kind::Line) sketch.setShape(primitive, Line{startOf(shape), endOf(shape)});
  if (kind == Kind::Circle && isRound(shape)) {
    // Ends that met the arc's now lie on the circle.
    for (const Part end : {Part::Start, Part::End}) repoint(sketch, {primitive, end}, {primitive}, isJoin);
    sketch.setShape(primitive, circleOf(shape));
  }
  return withPlainGuesses(settled(sketch, std::array{primitive}), primitive);
}

Edited asDrawn(const Drawing& drawing, std::span<const Id> ids) {
  Sketch freed = drawing.sketch;
  for (const Id id : ids) {
    for (const Constraint& c : freed.constraintsOn(id)) {
      if (c.inferred && !isJoin(c)) freed.removeConstraint(c.id);
    }
  }
  Sketch fallen = freed;
  const std::set<Id> own(ids.begin(), ids.end());
  const std::map<Ref, Ref> partners = partnersOfEnds(freed);
  for (const Id id : ids) {
    const Shape& now = freed.shape(id);
    Shape fit = fitShape(kindOf(now), inkOf(drawing, id));
    if (kindOf(fit) != kindOf(now) || hasEnds(fit) != hasEnds(now) || isDegenerate(fit) ||
        kindOf(fit) == Kind::Point)
      continue;
    if (hasEnds(fit)) {
      // An end on older geometry stays there.
      const auto place = [&](Ref end) {
        const bool held = partners.contains(end) && !own.contains(partners.at(end).primitive);
        return held ? freed.position(end) : projectOnCarrier(fit, freed.position(end));
      };
      fit = withEnds(fit, place({id, Part::Start}), place({id, Part::End}));
    }
    if (!isDegenerate(fit)) fallen.setShape(id, fit);
  }
  const Solution solution = solveDirectly(fallen);
  return {solution.solved() ? solution.sketch : freed};
}

}  // namespace inkcad
