#include "core/solver/solver.h"

#include "core/solver/component.h"
#include "core/solver/conflicts.h"
#include "core/solver/reach.h"
#include "core/solver/system.h"

namespace inkcad {
namespace {

constexpr int kIterations = 200;
constexpr double kRounding = 1e-6;   // A size that is off by less was not changed, but written short.
constexpr double kLeastSize = 1e-3;  // Points that coincide have no size to measure by.

template <class Constraints>
bool allHold(const Sketch& sketch, const Constraints& constraints, double size, double tolerance = kSolved) {
  return std::ranges::all_of(constraints, [&](const Constraint& c) {
    return violation(sketch, c, std::max(size, kLeastSize)) <= tolerance;
  });
}

bool collapsed(const Shape& before, const Shape& after) {
  const auto* arc = std::get_if<Arc>(&after);
  return isDegenerate(after) || lengthOf(after) < 1e-7 * lengthOf(before) ||
         (arc != nullptr && arc->height * std::get<Arc>(before).height < 0);
}

/// At a least-squares compromise only the rows in a conflict are left unmet.
void nameUnmet(const System& system, const Component& component, std::vector<Id>& culprits) {
  const double noticeable = 1e-3 * system.residuals().lpNorm<Eigen::Infinity>();
  for (size_t i = 0; i < component.constraints.size(); ++i) {
    const auto rows =
        system.residuals().segment(system.firstRow(i), system.firstRow(i + 1) - system.firstRow(i));
    if (!rows.allFinite() || rows.lpNorm<Eigen::Infinity>() >= noticeable) {
      culprits.push_back(component.constraints[i].id);
    }
  }
}

/// Constraints that hold only once a primitive has shrunk to nothing conflict too.
void nameCollapsing(const Sketch& before, const Sketch& after, const Component& component,
                    std::vector<Id>& culprits) {
  for (const Constraint& constraint : component.constraints) {
    const auto shrank = [&](Ref ref) {
      return collapsed(before.shape(ref.primitive), after.shape(ref.primitive));
    };
    if (std::ranges::any_of(constraint.refs, shrank)) culprits.push_back(constraint.id);
  }
}

/// Returns the constraints at fault, and moves the sketch only if there are none.
std::vector<Id> solveComponent(Sketch& sketch, const Component& component) {
  std::vector<Id> culprits;
  System system(sketch, component.mobiles, component.constraints);
  if (!system.solve(kIterations)) {
    nameUnmet(system, component, culprits);
    return culprits;
  }
  const Sketch moved = system.sketch();
  nameCollapsing(sketch, moved, component, culprits);
  if (culprits.empty()) sketch = moved;
  return culprits;
}

/// Geometry that is only roughly placed is put right first, so that the sizes start from a sound shape.
std::optional<Sketch> solveInTurn(const Sketch& sketch) {
  std::vector<Constraint> sizes = unmetIn(sketch, kRounding);
  std::erase_if(sizes, [](const Constraint& c) { return !isDimension(c.type); });
  Sketch unsized = sketch;
  for (Constraint size : sizes) {
    size.driven = true;
    unsized.replace(size);
  }
  Solution formed = solveDirectly(unsized);
  if (!formed.solved()) {
    const std::optional reached = reach(unsized, unmetIn(unsized, kSolved));
    if (!reached) return {};
    formed.sketch = reached->sketch;
  }
  if (sizes.empty()) return formed.sketch;
  for (const Constraint& size : sizes) formed.sketch.replace(size);
  if (const std::optional reached = reach(formed.sketch, sizes)) return reached->sketch;
  // Rough geometry has no shape to spoil, and its sizes may be what brings it round.
  if (isSolved(unsized, kRounding)) return {};
  const Solution direct = solveDirectly(sketch);
  return direct.solved() ? std::optional(direct.sketch) : std::nullopt;
}

}  // namespace

Solution solve(const Sketch& sketch) {
  if (const std::optional solved = solveInTurn(sketch)) return {withReferencesMeasured(*solved)};
  Solution refusal{sketch, smallestConflicts(sketch)};
  refusal.spoils = refusal.conflicting.empty();
  if (refusal.spoils)
    std::ranges::transform(unmetIn(sketch, kSolved), std::back_inserter(refusal.conflicting),
                           &Constraint::id);
  return refusal;
}

Solution solveDirectly(const Sketch& sketch) {
  Solution solution{sketch, {}};
  const double size = sketch.bounds().longSide();
  for (const Component& component : componentsOf(sketch)) {
    if (!allHold(sketch, component.constraints, size))
      std::ranges::copy(solveComponent(solution.sketch, component), std::back_inserter(solution.conflicting));
  }
  std::ranges::sort(solution.conflicting);
  solution.sketch = solution.solved() ? withReferencesMeasured(solution.sketch) : sketch;
  return solution;
}

bool canHold(const Sketch& sketch, const Component& component) {
  Sketch moved = sketch;
  return solveComponent(moved, component).empty();
}

Sketch withReferencesMeasured(Sketch sketch) {
  const Sketch given = sketch;
  for (const Constraint& constraint : given.constraints()) {
    if (constraint.driven) sketch.setValue(constraint.id, measure(given, constraint));
  }
  return sketch;
}

std::vector<Constraint> unmetIn(const Sketch& sketch, double tolerance) {
  const double size = sketch.bounds().longSide();
  std::vector<Constraint> unmet;
  std::ranges::copy_if(sketch.constraints(), std::back_inserter(unmet), [&](const Constraint& c) {
    return !allHold(sketch, std::span(&c, 1), size, tolerance);
  });
  return unmet;
}

bool isSolved(const Sketch& sketch, double tolerance) {
  return allHold(sketch, sketch.constraints(), sketch.bounds().longSide(), tolerance);
}

}  // namespace inkcad
