#include "core/edit/trim.h"

#include <array>
#include <map>

#include "core/edit/ties.h"
#include "core/geometry/curves.h"
#include "core/sketch/contours.h"
#include "core/solver/equations.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

struct Cut {
  double t;
  Vec2 at;
  Ref by;  ///< An end that lies here, or else a curve that passes.
};

void addCuts(const Shape& curve, const Primitive& other, double tolerance, std::vector<Cut>& cuts) {
  const auto add = [&](Vec2 at, Ref by) {
    const bool atOwnEnd =
        hasEnds(curve) && std::min(distance(at, startOf(curve)), distance(at, endOf(curve))) < 10 * tolerance;
    if (!atOwnEnd) cuts.push_back({nearestParameter(curve, at), at, by});
  };
  std::vector<Vec2> places = crossings(curve, other.shape, tolerance);
  for (const Ref end : pointsOf(other.id, other.shape) | std::views::filter(isEnd)) {
    const Vec2 at = positionOf(other.shape, end.part);
    if (distanceTo(curve, at) > tolerance) continue;
    add(at, end);
    std::erase_if(places, [&](Vec2 p) { return distance(p, at) < 1e3 * tolerance; });
  }
  for (const Vec2 at : places) add(at, {other.id});
}

/// The cuts on either side of a snip.
struct Bracket {
  Bracket(const Sketch& sketch, Snip snip) : curve(sketch.shape(snip.curve)), tolerance(toleranceOf(sketch)) {
    // A centre line is no reason to tap twice, so construction counts only where nothing else would.
    const bool solid = !sketch.findPrimitive(snip.curve)->construction;
    const size_t needed = hasEnds(curve) ? 1 : 2;
    collect(sketch, snip.curve, solid);
    if (solid && cuts.size() < needed) collect(sketch, snip.curve, false);
    const double t = nearestParameter(curve, snip.at);
    for (const Cut& cut : cuts) {
      for (const double place :
           hasEnds(curve) ? std::vector{cut.t} : std::vector{cut.t - 1, cut.t, cut.t + 1}) {
        if (place <= t && (!before || place > before->t)) before = {place, cut.at};
        if (place > t && (!after || place < after->t)) after = {place, cut.at};
      }
    }
    if (!hasEnds(curve) && before && after && distance(before->at, after->at) < 10 * tolerance)
      before = after = {};
  }

  void collect(const Sketch& sketch, Id own, bool onlySolid) {
    cuts.clear();
    const Bounds bounds = boundsOf(curve);
    for (const Primitive& other : sketch.primitives()) {
      if (other.id == own || (onlySolid && other.construction) ||
          norm(boundsOf(other.shape).gapTo(bounds)) > tolerance)
        continue;
      addCuts(curve, other, tolerance, cuts);
    }
  }

  Shape curve;
  double tolerance;
  std::vector<Cut> cuts;
  std::optional<Cut> before;
  std::optional<Cut> after;
};

/// Where a constraint touches the curve, if it does so in one place.
std::optional<Vec2> contactOf(const Sketch& sketch, const Constraint& c, Id curve, const Bracket& bracket) {
  if (c.refs.size() != 2 || std::ranges::count(c.refs, Ref{curve}) == 0) return {};
  const Ref other = c.refs[c.refs[0] == Ref{curve} ? 1 : 0];
  if ((c.type == Coincident || c.type == Tangent) && isEnd(other)) return sketch.position(other);
  if (c.type != Tangent) return {};
  return carrierCrossingNear(bracket.curve, sketch.shape(other.primitive), {}, bracket.tolerance);
}

/// Constraints that touched the curve go with the piece that they touch. An end that lay on the
/// removed stretch is open now.
void shareOutContacts(Sketch& sketch, const std::vector<Id>& pieces, const Bracket& bracket) {
  for (Constraint& c : sketch.constraintsOn(pieces.front())) {
    const std::optional<Vec2> contact = contactOf(sketch, c, pieces.front(), bracket);
    if (!contact) continue;
    const auto gap = [&](Id piece) { return distanceTo(sketch.shape(piece), *contact); };
    const Id nearest = std::ranges::min(pieces, {}, gap);
    std::ranges::replace(c.refs, Ref{pieces.front()}, Ref{nearest});
    sketch.replace(c);
    if (c.type == Coincident && gap(nearest) > 10 * bracket.tolerance) sketch.removeConstraint(c.id);
  }
}

/// Returns the pieces that are left.
std::vector<Id> trimOne(Sketch& sketch, Snip snip) {
  const Bracket bracket(sketch, snip);
  const auto& [before, after] = std::tie(bracket.before, bracket.after);
  const Shape& curve = bracket.curve;
  const Id id = snip.curve;
  if (!before && !after) {
    removeKeepingTies(sketch, std::array{id});
    return {};
  }
  // The whole curve stays behind for a moment, so that what was tied to its lost ends can be passed on.
  const Id ghost = sketch.add(Primitive{curve});
  if (!before) repoint(sketch, {id, Part::Start}, {ghost, Part::Start});
  if (!after) repoint(sketch, {id, Part::End}, {ghost, Part::End});
  removeKeepingTies(sketch, std::array{ghost});

  std::vector<Id> pieces{id};
  if (!hasEnds(curve) && before && after) {
    sketch.setShape(id, partOf(curve, after->t, before->t + 1));
  } else {
    sketch.setShape(id, before ? respanned(curve, startOf(curve), before->at)
                               : respanned(curve, after->at, endOf(curve)));
    if (before && after) {
      pieces.push_back(sketch.add(
          Primitive{respanned(curve, after->at, endOf(curve)), sketch.findPrimitive(id)->construction}));
      repoint(sketch, {id, Part::End}, {pieces.back(), Part::End});
      join(sketch, {id}, {pieces.back()});
    }
  }
  for (Constraint& c : sketch.constraintsOn(id)) {
    if (c.type != Length) continue;
    c.type = Distance;
    c.refs = {{id, Part::Start}, {pieces.back(), Part::End}};
    sketch.replace(c);
  }
  shareOutContacts(sketch, pieces, bracket);
  for (const Id piece : pieces) {
    for (const Cut& cut : bracket.cuts) {
      const Ref end = endNear(sketch, piece, cut.at);
      if (distance(sketch.position(end), cut.at) < 10 * bracket.tolerance) join(sketch, end, cut.by);
    }
  }
  return pieces;
}

/// The constraints of `given` that are gone and no longer hold, though what they held is still there.
std::vector<Id> brokenIn(const Sketch& sketch, const Sketch& given) {
  const double size = given.bounds().longSide();
  std::vector<Id> broken;
  for (const Constraint& c : given.constraints()) {
    if (sketch.findConstraint(c.id) == nullptr && sketch.isWellFormed(c) &&
        violation(sketch, c, size) > kNearlySolved)
      broken.push_back(c.id);
  }
  return broken;
}

}  // namespace

Shape stretchAt(const Sketch& sketch, Snip snip) {
  const Bracket bracket(sketch, snip);
  if (!bracket.before && !bracket.after) return bracket.curve;
  return partOf(bracket.curve, bracket.before ? bracket.before->t : 0, bracket.after ? bracket.after->t : 1);
}

Edited trim(Sketch sketch, std::span<const Snip> snips) {
  const Sketch given = sketch;
  std::multimap<Id, Id> piecesOf;
  for (const Snip& snip : snips) {
    if (given.findPrimitive(snip.curve) == nullptr) continue;
    // An earlier snip may have split this curve, or taken this very stretch.
    const Vec2 at = pointAt(given.shape(snip.curve), nearestParameter(given.shape(snip.curve), snip.at));
    piecesOf.emplace(snip.curve, snip.curve);
    const auto [first, last] = piecesOf.equal_range(snip.curve);
    const auto piece = std::find_if(first, last, [&](const auto& entry) {
      return sketch.findPrimitive(entry.second) != nullptr &&
             distanceTo(sketch.shape(entry.second), at) < 100 * toleranceOf(given);
    });
    if (piece == last) continue;
    const std::vector<Id> pieces = trimOne(sketch, {piece->second, at});
    for (const Id id : pieces) piecesOf.emplace(snip.curve, id);
    sketch = settled(sketch, pieces).sketch;
  }
  return withLossesNoted(sketch, given, brokenIn(sketch, given));
}

}  // namespace inkcad
