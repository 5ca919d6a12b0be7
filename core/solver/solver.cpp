#include "core/solver/solver.h"

#include "core/solver/gradual.h"
#include "core/solver/system.h"

namespace inkcad {
namespace {

constexpr int kIterations = 200;
constexpr size_t kMostGradual =
    300;  // Primitives; for more, the second try would hold up a refusal for seconds.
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

Solution solveEach(const Sketch& sketch, bool tryGradually) {
  Solution solution{sketch, {}};
  const double size = sketch.bounds().longSide();
  for (const Component& component : componentsOf(sketch)) {
    if (allHold(sketch, component.constraints, size)) continue;
    const std::vector<Id> culprits = solveComponent(solution.sketch, component);
    if (culprits.empty()) continue;
    // One long step can overshoot into a tangle.
    if (auto moved = tryGradually && component.mobiles.size() <= kMostGradual
                         ? solveGradually(solution.sketch, component)
                         : std::nullopt) {
      solution.sketch = std::move(*moved);
    } else {
      std::ranges::copy(culprits, std::back_inserter(solution.conflicting));
    }
  }
  std::ranges::sort(solution.conflicting);
  solution.sketch = solution.solved() ? withReferencesMeasured(solution.sketch) : sketch;
  return solution;
}

}  // namespace

Solution solve(const Sketch& sketch) { return solveEach(sketch, true); }
Solution solveDirectly(const Sketch& sketch) { return solveEach(sketch, false); }

Sketch withReferencesMeasured(Sketch sketch) {
  const Sketch given = sketch;
  for (const Constraint& constraint : given.constraints()) {
    if (constraint.driven) sketch.setValue(constraint.id, measure(given, constraint));
  }
  return sketch;
}

bool isSolved(const Sketch& sketch, double tolerance) {
  return allHold(sketch, sketch.constraints(), sketch.bounds().longSide(), tolerance);
}

}  // namespace inkcad
