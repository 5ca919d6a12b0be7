#include "core/edit/ties.h"

#include <map>

#include "core/edit/rows.h"
#include "core/geometry/curves.h"
#include "core/solver/conflicts.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

/// A reference under one of the relations that carry over: if a is to b and b to c, then a is to c.
using Member = std::pair<ConstraintType, Ref>;

std::optional<Member> memberOf(const Sketch& sketch, const Constraint& constraint, Ref ref) {
  const bool points =
      std::ranges::all_of(constraint.refs, [&](Ref r) { return sketch.role(r) == Role::Point; });
  const ConstraintType type = constraint.type;
  if (type == Concentric && sketch.role(ref) == Role::Round) ref.part = Part::Center;
  if (type == Concentric || (type == Coincident && points)) return Member{Coincident, ref};
  if (type == Equal || type == Length || type == Radius || type == Diameter) return Member{Equal, ref};
  if (type == Parallel || ((type == Horizontal || type == Vertical) && points)) return Member{type, ref};
  return {};
}

/// For what is to be removed, something that stays and can stand in for it.
class StandIns {
 public:
  StandIns(const Sketch& sketch, const std::set<Id>& gone) {
    std::multimap<Member, Member> links;
    std::vector<Member> reached;
    for (const Constraint& constraint : sketch.constraints()) {
      const auto a = memberOf(sketch, constraint, constraint.refs.front());
      const auto b = memberOf(sketch, constraint, constraint.refs.back());
      for (const auto& [from, to] : {std::pair{a, b}, {b, a}}) {
        if (!from || !to || !gone.contains(to->second.primitive)) continue;
        links.emplace(*from, *to);
        if (!gone.contains(from->second.primitive) && standIn_.emplace(*from, from->second).second)
          reached.push_back(*from);
      }
    }
    while (!reached.empty()) {
      const Member member = reached.back();
      reached.pop_back();
      for (auto [link, last] = links.equal_range(member); link != last; ++link) {
        if (standIn_.emplace(link->second, standIn_.at(member)).second) reached.push_back(link->second);
      }
    }
  }

  std::optional<Ref> operator()(Ref ref, const std::optional<Member>& member) const {
    auto found = standIn_.find({Coincident, ref});
    if (found == standIn_.end() && member) found = standIn_.find(*member);
    return found == standIn_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<Member, Ref> standIn_;
};

bool repeatsAnOperand(const Constraint& constraint) {
  return std::set(constraint.refs.begin(), constraint.refs.end()).size() < constraint.refs.size();
}

/// Of several that mean the same, joins are kept first, then a person's own, then tangents.
void dropRedundant(Sketch& sketch, std::vector<Constraint> suspects) {
  std::erase_if(suspects, [](const Constraint& c) { return c.driven; });
  std::ranges::stable_sort(suspects, {}, [](const Constraint& c) {
    return std::tuple{!isJoin(c), c.inferred, c.type != Tangent};
  });
  Sketch others = sketch;
  for (const Constraint& suspect : suspects) others.removeConstraint(suspect.id);
  std::set<Id> needed;
  for (const Constraint& constraint : independentOnes(others, suspects)) needed.insert(constraint.id);
  for (Constraint& suspect : suspects) {
    if (needed.contains(suspect.id)) continue;
    suspect.driven = true;
    if (isDimension(suspect.type)) {
      sketch.replace(suspect);
    } else {
      sketch.removeConstraint(suspect.id);
    }
  }
}

void turnCounterClockwise(Sketch& sketch, const std::set<Id>& ids) {
  std::set<Id> turned;
  for (const Id id : ids) {
    const Shape shape = counterClockwise(sketch.shape(id));
    if (shape != sketch.shape(id)) turned.insert(id);
    sketch.setShape(id, shape);
  }
  const Sketch before = sketch;
  for (Constraint constraint : before.constraints()) {
    for (Ref& ref : constraint.refs) {
      if (isEnd(ref) && turned.contains(ref.primitive))
        ref.part = ref.part == Part::Start ? Part::End : Part::Start;
    }
    if (constraint != *before.findConstraint(constraint.id)) sketch.replace(constraint);
  }
}

}  // namespace

void repoint(Sketch& sketch, Ref from, Ref to, const std::function<bool(const Constraint&)>& test) {
  for (Constraint& constraint : sketch.constraintsOn(from.primitive)) {
    if (std::ranges::count(constraint.refs, from) == 0 || (test && !test(constraint))) continue;
    std::ranges::replace(constraint.refs, from, to);
    sketch.replace(constraint);
  }
}

void join(Sketch& sketch, Ref a, Ref b) { sketch.add(Constraint{Coincident, {a, b}}); }

Ref endNear(const Sketch& sketch, Id curve, Vec2 place) {
  const Shape& shape = sketch.shape(curve);
  return {curve, distance(startOf(shape), place) < distance(endOf(shape), place) ? Part::Start : Part::End};
}

void moveEnd(Sketch& sketch, Ref end, Vec2 place) {
  const Shape& shape = sketch.shape(end.primitive);
  sketch.setShape(end.primitive, end.part == Part::Start ? respanned(shape, place, endOf(shape))
                                                         : respanned(shape, startOf(shape), place));
}

void removeKeepingTies(Sketch& sketch, std::span<const Id> ids) {
  const std::set<Id> gone(ids.begin(), ids.end());
  const Sketch before = sketch;
  const StandIns standIns(before, gone);
  const auto isGone = [&](Ref ref) { return gone.contains(ref.primitive); };
  std::vector<Constraint> passedOn;
  for (const Constraint& old : before.constraints()) {
    if (std::ranges::none_of(old.refs, isGone)) continue;
    Constraint constraint = old;
    for (Ref& ref : constraint.refs) {
      if (isGone(ref)) ref = standIns(ref, memberOf(before, old, ref)).value_or(ref);
    }
    const bool onlyOrigin = std::ranges::max(constraint.refs).primitive == kOrigin;
    if (std::ranges::any_of(constraint.refs, isGone) || repeatsAnOperand(constraint) || onlyOrigin ||
        old.driven || !before.isWellFormed(constraint))
      continue;
    sketch.replace(constraint);
    passedOn.push_back(std::move(constraint));
  }
  sketch.removePrimitives(ids);
  dropRedundant(sketch, std::move(passedOn));
  keepRows(sketch, before);
}

Edited withLossesNoted(Sketch sketch, const Sketch& before, std::span<const Id> lost) {
  Edited edited{std::move(sketch)};
  for (const Id id : lost) edited.dropped.push_back(*before.findConstraint(id));
  if (!lost.empty())
    edited.remark = "Dropped what is struck out, which no longer applies: " + tally(before, lost) + ".";
  return edited;
}

Edited settled(Sketch sketch, std::span<const Id> changed) {
  const std::set<Id> ids(changed.begin(), changed.end());
  if (std::ranges::any_of(ids, [&](Id id) { return isDegenerate(sketch.shape(id)); }))
    throw Error("That would leave a curve with no size. Nothing was changed.");
  turnCounterClockwise(sketch, ids);
  const Sketch before = sketch;
  const double size = std::max(sketch.bounds().longSide(), 1e-9);
  std::vector<Constraint> suspects;
  std::vector<Id> lost;
  for (const Constraint& constraint : before.constraints()) {
    if (std::ranges::none_of(constraint.refs, [&](Ref ref) { return ids.contains(ref.primitive); })) continue;
    const bool applies = before.isWellFormed(constraint) && !repeatsAnOperand(constraint);
    if (applies && violation(before, constraint, size) < 1e-6) {
      suspects.push_back(constraint);
      continue;
    }
    sketch.removeConstraint(constraint.id);
    if (!repeatsAnOperand(constraint)) lost.push_back(constraint.id);
  }
  dropRedundant(sketch, std::move(suspects));
  const Solution solution = solveDirectly(sketch);
  if (!solution.solved()) {
    std::vector<Id> culprits = smallestConflicts(sketch);
    if (culprits.empty()) culprits = solution.conflicting;
    throw Conflict("The constraints could not be kept: " + tally(sketch, culprits), culprits);
  }
  return withLossesNoted(solution.sketch, before, lost);
}

}  // namespace inkcad
