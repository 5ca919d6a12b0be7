#include "core/solver/gate.h"

#include <memory>
#include <unordered_set>

#include "core/solver/row_space.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

constexpr int kIterations = 12;      // A plausible proposal needs about four.
constexpr double kLeastShare = 0.1;  // Of its length, that a primitive must keep.

std::vector<Constraint> constraintsOn(const Sketch& sketch, std::span<const Mobile> mobiles) {
  std::unordered_set<Id> ids;
  for (const Mobile& mobile : mobiles) ids.insert(mobile.id);
  std::vector<Constraint> found;
  for (const Constraint& constraint : sketch.constraints()) {
    const bool touches =
        std::ranges::any_of(constraint.refs, [&](Ref ref) { return ids.contains(ref.primitive); });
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

/// A primitive that a surer proposal already took past its reach may stay there, but go no further.
bool staysNear(const Sketch& drawn, const Sketch& before, const Sketch& after,
               std::span<const Mobile> mobiles, double leeway) {
  return std::ranges::all_of(mobiles, [&](const Mobile& mobile) {
    const Shape& home = drawn.shape(mobile.id);
    const Shape& moved = after.shape(mobile.id);
    if (!keepsItsForm(home, moved)) return false;
    const double strayed = shapeGap(home, moved);
    return strayed <= leeway * mobile.reach ||
           strayed <= shapeGap(home, before.shape(mobile.id)) + 0.1 * mobile.reach;
  });
}

}  // namespace

Sketch admit(const Sketch& sketch, std::span<const Mobile> mobiles, std::span<const Proposal> proposals) {
  if (proposals.empty()) return sketch;
  std::vector<Constraint> active = constraintsOn(sketch, mobiles);
  const size_t given = active.size();
  const double longestReach = std::ranges::max(mobiles, {}, &Mobile::reach).reach;

  Sketch current = sketch;
  std::unique_ptr<System> system;
  std::vector<Proposal> holding;
  for (const Proposal& proposal : proposals) {
    // Exact joins come many at a time and move nothing, so they need no factorisation.
    const bool exactJoin = proposal.constraint.type == ConstraintType::Coincident &&
                           violation(current, proposal.constraint, 1) == 0;
    if (exactJoin) {
      active.push_back(proposal.constraint);
      holding.push_back(proposal);
      system.reset();
      continue;
    }
    if (!system) system = std::make_unique<System>(current, mobiles, active);
    const System::Probe probe = system->probe(proposal.constraint);
    if (!probe.independent) {
      if (probe.holds) holding.push_back(proposal);
      continue;
    }
    if (probe.movement > 3 * proposal.leeway * longestReach) continue;

    active.push_back(proposal.constraint);
    auto trial = std::make_unique<System>(current, mobiles, active);
    const Sketch moved = trial->solve(kIterations) ? trial->sketch() : Sketch{};
    if (moved.primitiveCount() > 0 && staysNear(sketch, current, moved, mobiles, proposal.leeway)) {
      current = moved;
      system = std::move(trial);
      holding.push_back(proposal);
    } else {
      active.pop_back();
    }
  }

  // The order of confidence found what holds. The plainest way to say it may use other proposals.
  std::ranges::stable_sort(holding, {}, &Proposal::preference);
  active.resize(given);
  for (const Proposal& proposal : holding) {
    if (violation(current, proposal.constraint, longestReach) < 1e-7) active.push_back(proposal.constraint);
  }
  for (Constraint& constraint :
       independentAfter(given, current, {{mobiles.begin(), mobiles.end()}, active})) {
    constraint.inferred = true;
    current.add(constraint);
  }
  return withReferencesMeasured(current);
}

}  // namespace inkcad
