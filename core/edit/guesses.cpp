#include "core/edit/guesses.h"

#include "core/sketch/contours.h"
#include "core/solver/freedom.h"

namespace inkcad {
namespace {

using enum ConstraintType;

/// The hole that the constraint holds in an arc's centre, if that is what it does.
std::optional<Id> holeInFillet(const Sketch& sketch, const Constraint& guess) {
  if (guess.type != Concentric || !guess.inferred) return {};
  const auto kind = [&](size_t i) { return kindOf(sketch.shape(guess.refs[i].primitive)); };
  if (std::minmax({kind(0), kind(1)}) != std::pair{Kind::Circle, Kind::Arc}) return {};
  return guess.refs[kind(0) == Kind::Circle ? 0 : 1].primitive;
}

}  // namespace

Firmness firmnessOf(const Sketch& sketch, const Constraint& guess) {
  if (!guess.inferred || guess.driven || isJoin(guess)) return Firmness::Firm;
  const auto kind = [&](size_t i) { return kindOf(sketch.shape(guess.refs[i].primitive)); };
  const bool onLines =
      sketch.role(guess.refs.front()) == Role::Line && sketch.role(guess.refs.back()) == Role::Line;
  switch (guess.type) {
    case Equal:
      return kind(0) == kind(1) ? Firmness::Likeness : Firmness::Chance;
    case Symmetric:
    case Concentric:
      return Firmness::Likeness;
    case Horizontal:
    case Vertical:
      return onLines ? Firmness::Form : Firmness::Likeness;
    case Midpoint:
      return guess.refs.size() == 3 ? Firmness::Likeness : Firmness::Placement;
    case Coincident:
      return std::ranges::any_of(guess.refs, isEnd) ? Firmness::Form : Firmness::Likeness;
    case Tangent:
    case Parallel:
    case Perpendicular:
      return Firmness::Form;
    default:
      return Firmness::Placement;
  }
}

bool yieldsToAFillet(const Sketch& sketch, const Fillets& fillets, const Constraint& guess) {
  const auto isFillet = [&](Ref ref) { return fillets.all().contains(ref.primitive); };
  const auto isItsCentre = [&](Ref ref) {
    return isFillet(ref) && (ref.part == Part::Center || guess.type == Concentric);
  };
  const bool makesAlike = guess.type == Equal && std::ranges::all_of(guess.refs, isFillet);
  return firmnessOf(sketch, guess) <= Firmness::Placement && !makesAlike &&
         std::ranges::none_of(guess.refs, isItsCentre);
}

void setAside(Sketch& sketch, Id id, bool aside) {
  Constraint constraint = *sketch.findConstraint(id);
  constraint.driven = aside;
  sketch.replace(constraint);
}

void keepOtherHolesAlike(Sketch& sketch, const Constraint& equal, Ref own) {
  const Ref other = equal.refs[equal.refs[0] == own ? 1 : 0];
  const auto isHole = [&](Ref ref) {
    return ref == own || kindOf(sketch.shape(ref.primitive)) == Kind::Circle;
  };
  if (std::ranges::count(equal.refs, own) == 0 || !isHole(other)) return;
  for (Constraint& c : sketch.constraintsOn(own.primitive)) {
    if (c.type != Equal || !c.inferred || c.driven || touches(c, other.primitive) ||
        !std::ranges::all_of(c.refs, isHole))
      continue;
    std::ranges::replace(c.refs, own, other);
    sketch.replace(c);
  }
}

std::vector<Id> keepHolesInPattern(Sketch& sketch, const Constraint& guess) {
  constexpr size_t kMostHoles = 64;
  const std::optional first = holeInFillet(sketch, guess);
  if (!first) return {};
  const Sketch before = sketch;
  const double tolerance = toleranceOf(before);
  const auto isAlike = [&](Id id) {
    return kindOf(before.shape(id)) == Kind::Circle &&
           std::abs(circleOf(before.shape(id)).radius - circleOf(before.shape(*first)).radius) < tolerance;
  };
  std::vector<Id> released;
  for (const Constraint& other : before.constraints()) {
    if (const std::optional hole = holeInFillet(before, other); hole && !other.driven && isAlike(*hole))
      released.push_back(other.id);
  }
  std::vector<Ref> centres;
  std::vector<Constraint> alignments;
  for (const Primitive& hole : before.primitives()) {
    if (!isAlike(hole.id) || centres.size() == kMostHoles) continue;
    const Ref centre{hole.id, Part::Center};
    for (const Ref earlier : centres) {
      const Vec2 gap = before.position(centre) - before.position(earlier);
      if (std::min(std::abs(gap.x), std::abs(gap.y)) > tolerance / 100) continue;
      alignments.push_back({.type = std::abs(gap.x) > std::abs(gap.y) ? Horizontal : Vertical,
                            .refs = {earlier, centre},
                            .inferred = true});
    }
    centres.push_back(centre);
  }
  if (alignments.size() < 2) return {};
  for (const Id id : released) setAside(sketch, id, true);
  for (const Constraint& alignment : independentOnes(sketch, alignments)) sketch.add(alignment);
  return released;
}

}  // namespace inkcad
