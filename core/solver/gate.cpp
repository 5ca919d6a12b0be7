#include "core/solver/gate.h"

#include <memory>

#include "core/sketch/angles.h"
#include "core/solver/row_space.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

constexpr int kIterations = 12;      // A plausible proposal needs about four.
constexpr double kLeastShare = 0.1;  // Of its length, that a primitive must keep.

std::vector<Constraint> constraintsOn(const Sketch& sketch, std::span<const Mobile> mobiles) {
  std::vector<bool> moves(std::ranges::max(mobiles, {}, &Mobile::id).id + 1);
  for (const Mobile& mobile : mobiles) moves[mobile.id] = true;
  std::vector<Constraint> found;
  for (const Constraint& constraint : sketch.constraints()) {
    const bool touches = std::ranges::any_of(
        constraint.refs, [&](Ref ref) { return ref.primitive < moves.size() && moves[ref.primitive]; });
    if (touches && !constraint.driven) found.push_back(constraint);
  }
  return found;
}

bool keepsItsForm(const Shape& drawn, const Shape& moved) {
  if (isDegenerate(moved) || lengthOf(moved) < kLeastShare * lengthOf(drawn)) return false;
  const auto* arc = std::get_if<Arc>(&moved);
  if (arc == nullptr) return true;
  const double sweep = std::get<Arc>(drawn).sweep();
  return arc->sweep() / sweep > kLeastShare &&
         kTau - std::abs(arc->sweep()) > kLeastShare * (kTau - std::abs(sweep));
}

/// How far a shape has moved, counting movement along itself for only one part in `slide`.
double strayOf(const Shape& home, const Shape& moved, double slide) {
  const double gap = shapeGap(home, moved);
  if (slide == 1 || !hasEnds(home) || isSpline(home)) return gap;
  double aside = 0;
  for (const double t : {0.0, 0.5, 1.0}) {
    const Vec2 p = pointAt(home, t);
    aside = std::max(aside, distance(p, projectOnCarrier(moved, p)));
  }
  return std::max(aside, gap / slide);
}

/// A primitive that a surer proposal already took past its reach may stay there, but go no further.
bool staysNear(const Sketch& drawn, const Sketch& before, const Sketch& after,
               std::span<const Mobile> mobiles, const Proposal& proposal) {
  return std::ranges::all_of(mobiles, [&](const Mobile& mobile) {
    const Shape& home = drawn.shape(mobile.id);
    const Shape& moved = after.shape(mobile.id);
    if (!keepsItsForm(home, moved)) return false;
    const double strayed = strayOf(home, moved, proposal.slide);
    return strayed <= proposal.leeway * mobile.reach ||
           strayed <= strayOf(home, before.shape(mobile.id), proposal.slide) + 0.1 * mobile.reach;
  });
}

/// The constraints on some primitives, with the system that moves only those.
class Arena {
 public:
  Arena(const Sketch& sketch, std::vector<Mobile> mobiles) : component_{std::move(mobiles), {}} {
    component_.constraints = constraintsOn(sketch, component_.mobiles);
  }

  const Component& component() const { return component_; }

  System::Probe probe(const Sketch& sketch, const Constraint& constraint) {
    if (!system_) system_ = std::make_unique<System>(sketch, component_.mobiles, component_.constraints);
    return system_->probe(constraint);
  }

  /// The sketch as it would be with one more constraint, if that solves.
  std::optional<Sketch> attempt(const Sketch& sketch, const Constraint& constraint) {
    component_.constraints.push_back(constraint);
    trial_ = std::make_unique<System>(sketch, component_.mobiles, component_.constraints);
    component_.constraints.pop_back();
    return trial_->solve(kIterations) ? std::optional(trial_->sketch()) : std::nullopt;
  }

  void add(const Constraint& constraint, bool wasAttemptedHere) {
    component_.constraints.push_back(constraint);
    system_ = wasAttemptedHere ? std::move(trial_) : nullptr;
  }

 private:
  Component component_;
  std::unique_ptr<System> system_;
  std::unique_ptr<System> trial_;
};

/// Most proposals are met by the readiest primitives alone, in a far smaller system, so those come first.
std::vector<Arena> arenasFor(const Sketch& sketch, std::span<const Mobile> mobiles) {
  std::vector<Mobile> ready;
  std::ranges::copy_if(mobiles, std::back_inserter(ready),
                       [](const Mobile& mobile) { return mobile.mobility >= 1; });
  std::vector<Arena> arenas;
  if (!ready.empty() && ready.size() < mobiles.size()) arenas.emplace_back(sketch, std::move(ready));
  arenas.emplace_back(sketch, std::vector(mobiles.begin(), mobiles.end()));
  return arenas;
}

}  // namespace

Sketch admit(const Sketch& sketch, std::span<const Mobile> mobiles, std::span<const Proposal> proposals) {
  if (proposals.empty()) return sketch;
  std::vector<Arena> arenas = arenasFor(sketch, mobiles);
  std::vector<Constraint> active = arenas.back().component().constraints;
  const size_t given = active.size();
  const double longestReach = std::ranges::max(mobiles, {}, &Mobile::reach).reach;

  Sketch current = sketch;
  const auto keep = [&](const Constraint& constraint, const Arena* attemptedIn) {
    for (Arena& arena : arenas) arena.add(constraint, &arena == attemptedIn);
    return true;
  };
  const auto makeHold = [&](const Proposal& proposal) {
    const Constraint& constraint = proposal.constraint;
    // Exact joins come many at a time and move nothing, so they need no factorisation.
    if (constraint.type == ConstraintType::Coincident && violation(current, constraint, 1) == 0)
      return keep(constraint, nullptr);
    for (Arena& arena : arenas) {
      const System::Probe probe = arena.probe(current, constraint);
      if (!probe.independent && probe.holds) return true;
      if (!probe.independent || probe.movement > 3 * proposal.leeway * proposal.slide * longestReach)
        continue;
      // What is partly settled already needs the others to move too.
      if (probe.clashes && &arena != &arenas.back()) continue;
      const std::optional moved = arena.attempt(current, constraint);
      if (!moved || !staysNear(sketch, current, *moved, arena.component().mobiles, proposal)) continue;
      current = *moved;
      return keep(constraint, &arena);
    }
    return false;
  };
  std::vector<Proposal> holding;
  std::ranges::copy_if(proposals, std::back_inserter(holding), makeHold);

  // The order of confidence found what holds. The plainest way to say it may use other proposals.
  std::ranges::stable_sort(holding, {}, &Proposal::preference);

  for (const Proposal& proposal : holding) {
    if (violation(current, proposal.constraint, longestReach) < 1e-7) active.push_back(proposal.constraint);
  }
  for (Constraint& constraint :
       independentAfter(given, current, {{mobiles.begin(), mobiles.end()}, active})) {
    constraint.inferred = true;
    current.add(withCorner(current, constraint));
  }
  return withReferencesMeasured(current);
}

}  // namespace inkcad
