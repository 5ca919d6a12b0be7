#include "core/edit/impose.h"

#include "core/edit/guesses.h"
#include "core/edit/layout.h"

#include "core/sketch/dimension.h"
#include "core/sketch/units.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/gradual.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr size_t kMostDisplaced = 16;

Sketch scaledAbout(Sketch sketch, Vec2 centre, double factor) {
  sketch.transform(factor, centre * (1 - factor));
  return sketch;
}

/// One constraint's way into a sketch.
class Imposition {
 public:
  Imposition(Sketch sketch, Constraint wanted)
      : base_(std::move(sketch)), wanted_(std::move(wanted)), layout_(base_) {
    Constraint asItIs = wanted_;
    if (const Constraint* old = base_.findConstraint(wanted_.id)) asItIs = *old;
    if (wanted_.type == Angle) {
      if (asItIs.id == 0) asItIs.value = 0;
      const double turn = sectorOf(base_, asItIs).turn();
      swing_ = std::copysign(radians(wanted_.value), turn) - turn;
    }
    if (wanted_.id == 0) wanted_.id = base_.add(wanted_);
    wanted_.driven = wanted_.inferred = false;
    base_.replace(wanted_);
    setAside(base_, wanted_.id, true);
  }

  /// Nothing if the constraint holds and follows from what will not give way.
  std::optional<Sketch> run() {
    const Sketch given = base_;
    std::vector<Id> culprits;
    while (displaced_.size() <= kMostDisplaced) {
      const Bearing bearing = bearingOf(base_, wanted_);
      const bool surplus = !bearing.adds && !bearing.clashes;
      if (auto solved = surplus || bearing.clashes ? std::nullopt : reach(base_))
        return finished(std::move(*solved));
      culprits = surplus || bearing.clashes ? bearing.supports : solveDirectly(driving(base_)).conflicting;
      // A size that is merely out of reach, or true already, is no reason to break up the form.
      const bool forceful = bearing.clashes || !isDimension(wanted_.type);
      if (surplus && !isDimension(wanted_.type)) return {};
      if (displaceOneOf(culprits, forceful ? Firmness::Form : Firmness::Placement)) continue;
      if (surplus) return {};
      break;
    }
    // Where geometry is stretched straight, what can be reached may look settled.
    if (auto solved = reach(given)) {
      displaced_.clear();
      return withReferencesMeasured(std::move(*solved));
    }
    refuse(given, std::move(culprits));
  }

  const std::vector<Id>& displaced() const { return displaced_; }

 private:
  Sketch driving(Sketch sketch) const {
    sketch.replace(wanted_);
    return sketch;
  }

  std::optional<Sketch> reach(const Sketch& from) const {
    const Sketch start = driving(from);
    const Component component = componentAround(start, wanted_.refs);
    std::optional moved = solveGradually(start, component, {wanted_.type == Angle ? wanted_.id : 0, swing_});
    if (!moved && !isDimension(wanted_.type)) {
      if (Solution direct = solveDirectly(start); direct.solved()) moved = std::move(direct.sketch);
    }
    const std::optional layout = moved ? std::optional(Layout(*moved)) : std::nullopt;
    if (layout != layout_) {
      if (auto whole = reachByScaling(start)) return whole;
    }
    return layout && layout->windsLike(layout_) ? moved : std::nullopt;
  }

  /// Where the plain way would leave holes outside their plate, everything that has no size goes along.
  std::optional<Sketch> reachByScaling(const Sketch& start) const {
    if (!isLinearSize(wanted_.type) || std::ranges::count(start.constraints(), Fix, &Constraint::type) > 0)
      return {};
    const double factor = wanted_.value / measure(start, wanted_);
    if (factor <= 0 || std::abs(std::log(factor)) > 8) return {};
    const bool anchored = !start.constraintsOn(kOrigin).empty();
    std::optional moved = scaledAbout(start, anchored ? Vec2{} : start.bounds().center(), factor);
    for (const Component& component : componentsOf(start)) {
      if (moved && !component.constraints.empty()) moved = solveGradually(*moved, component);
    }
    return moved && Layout(*moved) == layout_ ? moved : std::nullopt;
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
  Sketch finished(Sketch solved) {
    for (size_t i = displaced_.empty() ? 0 : displaced_.size() - 1; i-- > replaced_;) {
      Sketch trial = base_;
      setAside(trial, displaced_[i], false);
      const Bearing bearing = bearingOf(trial, wanted_);
      if (auto again = bearing.adds && !bearing.clashes ? reach(trial) : std::nullopt) {
        solved = std::move(*again);
        base_ = trial;
        displaced_.erase(displaced_.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    for (const Id id : displaced_) solved.removeConstraint(id);
    return withReferencesMeasured(std::move(solved));
  }

  [[noreturn]] void refuse(const Sketch& given, std::vector<Id> culprits) const {
    std::erase_if(culprits, [&](Id id) { return id == wanted_.id || given.findConstraint(id) == nullptr; });
    // Joins and guesses pass a conflict on; what a person can act on is their own constraints.
    std::vector<Id> own = culprits;
    std::erase_if(
        own, [&](Id id) { return given.findConstraint(id)->inferred || isJoin(*given.findConstraint(id)); });
    if (!own.empty()) culprits = own;
    if (culprits.empty())
      throw Conflict("That would turn the shape inside out or collapse part of it. Nothing was changed.", {});
    throw Conflict(
        "That conflicts with what is marked in red: " + tally(given, culprits) + ". Nothing was changed.",
        culprits);
  }

  Sketch base_;
  Constraint wanted_;
  Layout layout_;
  double swing_ = 0;
  std::vector<Id> displaced_;
  size_t replaced_ = 0;  ///< So many of them have had other guesses put in their place.
};

void checkApplies(const Sketch& sketch, const Constraint& constraint) {
  if (!sketch.isWellFormed(constraint) ||
      (constraint.id != 0 && sketch.findConstraint(constraint.id) == nullptr)) {
    throw Error("What this was meant for is no longer there.");
  }
}

void put(Sketch& sketch, const Constraint& constraint) {
  if (constraint.id == 0) {
    sketch.add(constraint);
  } else {
    sketch.replace(constraint);
  }
}

/// A guess that a person asks for as well becomes their own.
bool adopt(Sketch& sketch, const Constraint& wanted) {
  for (Constraint& c : sketch.constraintsOn(wanted.refs.front().primitive)) {
    if (c.type != wanted.type || !c.inferred || !std::ranges::is_permutation(c.refs, wanted.refs)) continue;
    c.inferred = false;
    sketch.replace(c);
    return true;
  }
  return false;
}

constexpr const char* kReference = "Other constraints already settle this size, so it only measures.";

}  // namespace

Edited impose(const Sketch& sketch, std::span<const Constraint> constraints) {
  Edited edited{sketch};
  std::vector<Id> displaced;
  for (Constraint constraint : constraints) {
    checkApplies(edited.sketch, constraint);
    if (adopt(edited.sketch, constraint)) continue;
    Imposition imposition(edited.sketch, constraint);
    if (std::optional solved = imposition.run()) {
      edited.sketch = std::move(*solved);
      std::ranges::copy_if(imposition.displaced(), std::back_inserter(displaced),
                           [&](Id id) { return sketch.findConstraint(id) != nullptr; });
    } else if (isDimension(constraint.type)) {
      constraint.driven = true;
      put(edited.sketch, constraint);
      edited.remark = kReference;
    }
  }
  if (!displaced.empty())
    edited.remark = "Dropped guesses that stood in the way: " + tally(sketch, displaced) + ".";
  if (edited.sketch == sketch && !constraints.empty() && !isDimension(constraints.front().type))
    edited.remark = "That already follows from other constraints.";
  return edited;
}

Edited driveSize(const Drawing& drawing, const Constraint& dimension) {
  checkApplies(drawing.sketch, dimension);
  const double factor = dimension.value / measure(drawing.sketch, dimension);
  if (drawing.trueSize || hasLength(drawing.sketch) || dimension.type == Angle || !std::isfinite(factor) ||
      factor <= 0)
    return impose(drawing.sketch, {&dimension, 1});
  Sketch sketch = withReferencesMeasured(scaledAbout(drawing.sketch, {}, factor));
  if (std::max(norm(sketch.bounds().min), norm(sketch.bounds().max)) > 100 * kLargestSize)
    throw Error("That would make the drawing too large.");
  const auto scaleLabel = [&](Constraint constraint) {
    if (constraint.label) constraint.label = *constraint.label * factor;
    return constraint;
  };
  const Sketch unmoved = sketch;
  for (const Constraint& constraint : unmoved.constraints()) sketch.replace(scaleLabel(constraint));
  Edited edited = impose(sketch, std::array{scaleLabel(dimension)});
  edited.scale = factor;
  return edited;
}

Edited keepSize(Sketch sketch, Constraint dimension) {
  checkApplies(sketch, dimension);
  const Bearing bearing = bearingOf(sketch, dimension);
  if (bearing.adds && !bearing.clashes) return impose(sketch, {&dimension, 1});
  dimension.driven = true;
  put(sketch, dimension);
  return {withReferencesMeasured(sketch), kReference};
}

}  // namespace inkcad
