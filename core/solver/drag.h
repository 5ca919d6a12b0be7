#pragma once

#include "core/solver/component.h"

namespace inkcad {

/// Pulls points and curves after the pointer, as far as the constraints let them follow.
class Drag {
 public:
  /// A lone circle or arc is taken by its rim, which changes its radius if that is free. Anything else
  /// is carried along. The sketch must be solved.
  Drag(Sketch sketch, std::vector<Ref> held, Vec2 from);

  /// Always solved. Geometry stops short of flipping or collapsing.
  const Sketch& moveTo(Vec2 to);

 private:
  struct Grip {
    Ref ref;
    Vec2 offset;  ///< From the pointer.
  };

  Vec2 placeOf(const Grip& grip, Vec2 to) const;
  bool pull(Vec2 to, double share);

  Sketch start_;
  Sketch sketch_;
  Component component_;
  std::vector<Grip> grips_;
  double size_ = 0;
};

}  // namespace inkcad
