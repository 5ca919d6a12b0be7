#include "core/solver/freedom.h"

#include <utility>

#include "core/solver/component.h"
#include "core/solver/row_space.h"

namespace inkcad {

Freedom analyse(const Sketch& sketch) {
  Freedom freedom;
  for (const Component& component : componentsOf(sketch)) {
    const System system(sketch, component.mobiles, component.constraints);
    RowSpace space(system);
    for (size_t i = 0; i < component.constraints.size(); ++i) {
      if (!space.add(i)) freedom.redundant.push_back(component.constraints[i].id);
    }
    freedom.degrees += static_cast<int>(system.jacobian().cols() - space.rank());
    const std::vector<bool> loose = space.looseColumns();
    auto column = loose.begin();
    for (const Mobile& mobile : component.mobiles) {
      const auto next = column + static_cast<std::ptrdiff_t>(parameterCount(sketch.shape(mobile.id)));
      if (std::find(std::exchange(column, next), next, true) == next) freedom.defined.insert(mobile.id);
    }
  }
  std::ranges::sort(freedom.redundant);
  return freedom;
}

Bearing bearingOf(const Sketch& sketch, const Constraint& constraint) {
  const Component component = componentAround(sketch, constraint.refs);
  System system(sketch, component.mobiles, component.constraints);
  const System::Probe probe = system.probe(constraint);
  Bearing bearing{probe.independent, probe.clashes};
  for (const size_t i : system.supportsOf(constraint))
    bearing.supports.push_back(component.constraints[i].id);
  return bearing;
}

std::vector<Constraint> impliedOnes(const Sketch& sketch, std::vector<Constraint> candidates) {
  const Component component = componentAround(sketch, operandsOf(candidates));
  System system(sketch, component.mobiles, component.constraints);
  std::erase_if(candidates, [&](const Constraint& candidate) { return system.probe(candidate).independent; });
  return candidates;
}

std::vector<Constraint> independentOnes(const Sketch& sketch, std::span<const Constraint> candidates,
                                        double least) {
  Component component = componentAround(sketch, operandsOf(candidates));
  const size_t given = component.constraints.size();
  component.constraints.insert(component.constraints.end(), candidates.begin(), candidates.end());
  return independentAfter(given, sketch, component, least);
}

}  // namespace inkcad
