#include "core/solver/solver.h"

#include <map>
#include <set>

#include "core/solver/system.h"

namespace inkcad {
namespace {

constexpr int kIterations = 200;
constexpr double kHolds = 1e-9;

struct Component {
  std::vector<Mobile> mobiles;
  std::vector<Constraint> constraints;
};

/// The sets of primitives that driving constraints link.
std::map<Id, Component> componentsOf(const Sketch& sketch) {
  std::unordered_map<Id, Id> parent;
  const auto root = [&](Id id) {
    while (parent[id] != id) id = parent[id] = parent[parent[id]];
    return id;
  };
  const auto anchorOf = [](const Constraint& constraint) {
    return std::ranges::max(constraint.refs).primitive;
  };
  for (const Primitive& primitive : sketch.primitives()) parent[primitive.id] = primitive.id;
  auto driving = sketch.constraints() | std::views::filter([](const Constraint& c) { return !c.driven; });
  for (const Constraint& constraint : driving) {
    for (const Ref ref : constraint.refs) {
      if (ref.primitive != kOrigin) parent[root(ref.primitive)] = root(anchorOf(constraint));
    }
  }
  std::map<Id, Component> components;
  for (const Primitive& primitive : sketch.primitives()) {
    components[root(primitive.id)].mobiles.push_back({primitive.id});
  }
  for (const Constraint& constraint : driving) {
    components[root(anchorOf(constraint))].constraints.push_back(constraint);
  }
  return components;
}

template <class Constraints>
bool allHold(const Sketch& sketch, const Constraints& constraints, double size) {
  return std::ranges::all_of(
      constraints, [&](const Constraint& c) { return violation(sketch, c, size > 0 ? size : 1) <= kHolds; });
}

bool collapsed(const Shape& before, const Shape& after) {
  return isDegenerate(after) || lengthOf(after) < 1e-7 * lengthOf(before) ||
         parametersOf(before).back() * parametersOf(after).back() < 0;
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

/// After a large change of a dimension, the least movement may be to crush the small primitives
/// beside it. This pins the sizes of the smallest, where they are free, so that the large ones give way.
Component withSizesHeld(const Sketch& sketch, Component component) {
  constexpr size_t kMostHeld = 40;
  std::vector<Mobile> bySize = component.mobiles;
  std::erase_if(bySize, [&](const Mobile& mobile) { return kindOf(sketch.shape(mobile.id)) == Kind::Point; });
  std::ranges::stable_sort(bySize, {},
                           [&](const Mobile& mobile) { return lengthOf(sketch.shape(mobile.id)); });
  for (const Mobile& mobile : bySize | std::views::take(kMostHeld)) {
    const bool round = isRound(sketch.shape(mobile.id));
    Constraint size{round ? ConstraintType::Radius : ConstraintType::Length, {{mobile.id}}};
    size.value = measure(sketch, size);
    if (System(sketch, component.mobiles, component.constraints).probe(size).independent) {
      component.constraints.push_back(size);
    }
  }
  return component;
}

/// Takes the lengths to their values in small steps, since one long step can overshoot into a tangle.
bool solveGradually(Sketch& sketch, const Component& component) {
  constexpr int kSteps = 24;
  Sketch moved = sketch;
  Component partway = component;
  for (int stepsLeft = kSteps; stepsLeft > 0; --stepsLeft) {
    for (size_t i = 0; i < partway.constraints.size(); ++i) {
      const Constraint& goal = component.constraints[i];
      const double now =
          isDimension(goal.type) && goal.type != ConstraintType::Angle ? measure(moved, goal) : 0;
      partway.constraints[i].value = now > 0 ? now * std::pow(goal.value / now, 1.0 / stepsLeft) : goal.value;
    }
    if (!solveComponent(moved, partway).empty()) return false;
  }
  sketch = moved;
  return true;
}

/// The rows that depend on earlier ones. Each tiny pivot gives one way in which rows cancel;
/// eliminating from the last row up leaves each way with a last row of its own.
std::set<int> dependentRows(System& system) {
  using Cancellation = std::map<int, double>;
  constexpr double kNoise = 1e-6;
  const System::Factorisation& factorisation = system.factorisation();
  const Eigen::VectorXd pivots = factorisation.vectorD();
  std::map<int, Cancellation> byLastRow;
  for (Eigen::Index pivot = 0; pivot < pivots.size(); ++pivot) {
    if (pivots[pivot] > 10 * System::kLeastIndependence * System::kLeastIndependence) continue;
    Eigen::VectorXd weights = Eigen::VectorXd::Unit(pivots.size(), pivot);
    factorisation.matrixU().solveInPlace(weights);
    weights = (factorisation.permutationPinv() * weights).normalized();
    Cancellation way;
    for (int row = 0; row < weights.size(); ++row) {
      if (std::abs(weights[row]) > kNoise) way[row] = weights[row];
    }
    while (!way.empty() && byLastRow.contains(way.rbegin()->first)) {
      const Cancellation& known = byLastRow[way.rbegin()->first];
      const double ratio = way.rbegin()->second / known.rbegin()->second;
      for (const auto& [row, weight] : known) way[row] -= ratio * weight;
      std::erase_if(way, [](const auto& entry) { return std::abs(entry.second) <= kNoise; });
    }
    if (!way.empty()) byLastRow[way.rbegin()->first] = way;
  }
  const auto rows = byLastRow | std::views::keys;
  return {rows.begin(), rows.end()};
}

}  // namespace

Solution solve(const Sketch& sketch) {
  Solution solution{sketch, {}};
  const double size = sketch.bounds().longSide();
  for (const auto& [root, component] : componentsOf(sketch)) {
    if (allHold(sketch, component.constraints, size)) continue;
    const std::vector<Id> culprits = solveComponent(solution.sketch, component);
    if (!culprits.empty() && !solveGradually(solution.sketch, withSizesHeld(solution.sketch, component))) {
      std::ranges::copy(culprits, std::back_inserter(solution.conflicting));
    }
  }
  if (!solution.solved()) {
    std::ranges::sort(solution.conflicting);
    solution.sketch = sketch;
    return solution;
  }
  for (const Constraint& constraint : sketch.constraints()) {
    if (constraint.driven) solution.sketch.setValue(constraint.id, measure(solution.sketch, constraint));
  }
  return solution;
}

Freedom analyse(const Sketch& sketch) {
  Freedom freedom;
  for (const auto& [root, component] : componentsOf(sketch)) {
    System system(sketch, component.mobiles, component.constraints);
    const std::set<int> dependent = component.constraints.empty() ? std::set<int>{} : dependentRows(system);
    freedom.degrees +=
        static_cast<int>(system.jacobian().cols() - system.jacobian().rows() + std::ssize(dependent));
    for (size_t i = 0; i < component.constraints.size(); ++i) {
      const auto rows =
          std::views::iota(static_cast<int>(system.firstRow(i)), static_cast<int>(system.firstRow(i + 1)));
      if (std::ranges::all_of(rows, [&](int row) { return dependent.contains(row); })) {
        freedom.redundant.push_back(component.constraints[i].id);
      }
    }
  }
  std::ranges::sort(freedom.redundant);
  return freedom;
}

bool isSolved(const Sketch& sketch) {
  return allHold(sketch, sketch.constraints(), sketch.bounds().longSide());
}

}  // namespace inkcad
