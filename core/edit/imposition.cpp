#include "core/edit/imposition.h"

#include "core/edit/guesses.h"
#include "core/sketch/angles.h"
#include "core/sketch/dimension.h"
#include "core/sketch/layout.h"
#include "core/solver/conflicts.h"
#include "core/solver/corner_alone.h"
#include "core/solver/freedom.h"
#include "core/solver/reach.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr size_t kMostDisplaced = 16;

/// One constraint's way into a sketch.
class Imposition {
 public:
  Imposition(Sketch sketch, Constraint wanted) : base_(std::move(sketch)), wanted_(std::move(wanted)) {
    const Constraint* old = base_.findConstraint(wanted_.id);
    if (wanted_.type == Angle && !wanted_.corner)
      wanted_.corner = cornerOf(base_, old != nullptr ? *old : wanted_);
    if (wanted_.id == 0) wanted_.id = base_.add(wanted_);
    wanted_.driven = wanted_.inferred = false;
    base_.replace(wanted_);
    setAside(base_, wanted_.id, true);
  }

  /// Nothing if the constraint holds and follows from what will not give way.
  std::optional<Imposed> run() {
    const Sketch given = base_;
    while (displaced_.size() <= kMostDisplaced) {
      const Bearing bearing = bearingOf(base_, wanted_);
      const bool surplus = !bearing.adds && !bearing.clashes;
      if (!surplus && !bearing.clashes) {
        if (std::optional rounded = atItsCornerAlone()) return rounded;
        if (std::optional reached = reachFrom(base_))
          return finished(withGuessesPutBack(std::move(*reached)));
      }
      if (surplus && !isDimension(wanted_.type)) return {};
      // A size that is merely out of reach, or true already, is no reason to break up the form.
      const bool forceful = bearing.clashes || !isDimension(wanted_.type);
      if (displaceOneOf(
              surplus || bearing.clashes ? bearing.supports : solveDirectly(driving(base_)).conflicting,
              forceful ? Firmness::Form : Firmness::Placement))
        continue;
      if (surplus) return {};
      break;
    }
    // Where geometry is stretched straight, what can be reached may look settled.
    displaced_.clear();
    if (std::optional reached = reachFrom(given)) return finished(std::move(*reached));
    refuse(driving(given));
  }

 private:
  Sketch driving(Sketch sketch) const {
    sketch.replace(wanted_);
    return sketch;
  }

  std::optional<Reached> reachFrom(const Sketch& from) const { return reach(driving(from), {&wanted_, 1}); }

  /// A fillet's radius displaces the guesses that would pass it on to the rest of the part. Gives nothing
  /// for any other constraint, or if something firmer passes it on.
  std::optional<Imposed> atItsCornerAlone() {
    if (!isRadial(wanted_.type)) return {};
    const Fillets fillets(base_);
    if (!fillets.areSizedBy(wanted_)) return {};
    Sketch freed = base_;
    const auto corner = [&] { return CornerAlone(driving(freed), fillets, {&wanted_, 1}); };
    std::vector<Id> loose = corner().ties().value_or(std::vector<Id>{});
    std::erase_if(loose, [&](Id id) { return !yieldsToAFillet(base_, fillets, *base_.findConstraint(id)); });
    for (const Id id : loose) setAside(freed, id, true);
    if (corner().ties()) return {};
    std::ranges::stable_sort(loose, std::greater{},
                             [&](Id id) { return firmnessOf(base_, *base_.findConstraint(id)); });
    for (const Id id : loose) {
      setAside(freed, id, false);
      if (!corner().ties()) continue;
      setAside(freed, id, true);
      displaced_.push_back(id);
    }
    std::optional moved = corner().solve();
    if (!moved) throw Conflict("That radius is too large for the curves beside the corner.", {});
    const bool keepsLayout = Layout(base_).changeIn(*moved) == Layout::Change{};
    return finished({std::move(*moved), keepsLayout});
  }

  bool displaceOneOf(const std::vector<Id>& culprits, Firmness firmest) {
    if (culprits.empty()) return false;
    const auto isNear = [&](const Constraint& c) {
      return std::ranges::any_of(wanted_.refs, [&](Ref ref) { return touches(c, ref.primitive); });
    };
    const Constraint guess = *base_.findConstraint(std::ranges::min(culprits, {}, [&](Id id) {
      const Constraint& c = *base_.findConstraint(id);
      return std::tuple{firmnessOf(base_, c), !isNear(c), ~id};
    }));
    if (firmnessOf(base_, guess) > firmest) return false;
    setAside(base_, guess.id, true);
    displaced_.push_back(guess.id);
    if (guess.type == Equal) keepOtherHolesAlike(base_, guess, wanted_.refs.front());
    const size_t count = base_.constraintCount();
    std::ranges::copy(keepHolesInPattern(base_, guess), std::back_inserter(displaced_));
    if (base_.constraintCount() > count) replaced_ = displaced_.size();
    return true;
  }

  /// A guess that went early may not have been in the way at all.
  Reached withGuessesPutBack(Reached reached) {
    for (size_t i = displaced_.empty() ? 0 : displaced_.size() - 1; i-- > replaced_;) {
      Sketch trial = base_;
      setAside(trial, displaced_[i], false);
      const Bearing bearing = bearingOf(trial, wanted_);
      if (auto again = bearing.adds && !bearing.clashes ? reachFrom(trial) : std::nullopt) {
        reached = std::move(*again);
        base_ = trial;
        displaced_.erase(displaced_.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    return reached;
  }

  Imposed finished(Reached reached) const {
    for (const Id id : displaced_) reached.sketch.removeConstraint(id);
    return {withReferencesMeasured(std::move(reached.sketch)), wanted_.id, displaced_, reached.keepsLayout};
  }

  [[noreturn]] void refuse(const Sketch& sketch) const {
    // A conflict among a person's own constraints stays whatever becomes of the guesses.
    Sketch own = sketch;
    for (const Constraint& c : sketch.constraints()) {
      if (c.inferred && !isJoin(c)) own.removeConstraint(c.id);
    }
    std::vector<Id> culprits = smallestConflicts(own);
    if (culprits.empty()) culprits = smallestConflicts(sketch);
    std::erase(culprits, wanted_.id);
    // Joins only pass a conflict on.
    const auto passesItOn = [&](Id id) { return isJoin(*sketch.findConstraint(id)); };
    if (!std::ranges::all_of(culprits, passesItOn)) std::erase_if(culprits, passesItOn);
    if (culprits.empty())
      throw Conflict("That would turn the shape inside out or collapse part of it. Nothing was changed.", {});
    throw Conflict(
        "That conflicts with what is marked in red: " + tally(sketch, culprits) + ". Nothing was changed.",
        culprits);
  }

  Sketch base_;
  Constraint wanted_;
  std::vector<Id> displaced_;
  size_t replaced_ = 0;  ///< New guesses stand in for this many of the first displaced, which must stay out.
};

/// A guess that a person asks for as well becomes their own. Returns its id, or 0 if there is none.
Id adopt(Sketch& sketch, const Constraint& wanted) {
  for (Constraint& c : sketch.constraintsOn(wanted.refs.front().primitive)) {
    if (c.type != wanted.type || !c.inferred || !std::ranges::is_permutation(c.refs, wanted.refs)) continue;
    c.inferred = false;
    sketch.replace(c);
    return c.id;
  }
  return 0;
}

}  // namespace

Imposed imposeOne(const Sketch& sketch, const Constraint& wanted) {
  Imposed asItIs{sketch};
  if (!isDimension(wanted.type)) asItIs.id = adopt(asItIs.sketch, wanted);
  if (asItIs.id != 0) return asItIs;
  if (std::optional imposed = Imposition(sketch, wanted).run()) return std::move(*imposed);
  if (isDimension(wanted.type)) asItIs.id = putAsReference(asItIs.sketch, wanted);
  return asItIs;
}

Id putAsReference(Sketch& sketch, Constraint dimension) {
  dimension = withCorner(sketch, std::move(dimension));
  dimension.driven = true;
  if (dimension.id == 0) return sketch.add(dimension);
  sketch.replace(dimension);
  return dimension.id;
}

}  // namespace inkcad
