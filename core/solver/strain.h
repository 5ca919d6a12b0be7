#pragma once

#include <set>

#include "core/solver/component.h"

namespace inkcad {

/// Makes curves resist a change of form. The least movement alone would swell fillets, crush short sides
/// and slant level ones.
class Strain {
 public:
  Strain(const Sketch& sketch, const Component& component);

  /// Ties each curve's size, and each level line's direction, to a stand-in that is slow to give way.
  void addStandIns(Sketch& sketch, Component& component) const;

  /// Stand-ins give a little under any load. This names the sizes and directions that are within `slack`
  /// (a share, or radians) of what they were, as constraints that put them back exactly.
  std::vector<Constraint> nearlyKept(const Sketch& moved, double slack) const;

 private:
  Sketch start_;
  std::vector<Id> curves_;
  std::set<Id> level_;  ///< Lines that are horizontal or vertical with no constraint to say so.
};

}  // namespace inkcad
