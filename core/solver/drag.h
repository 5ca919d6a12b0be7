#pragma once

#include "core/solver/component.h"

namespace inkcad {

class System;

/// Pulls points and curves after the pointer, as far as the constraints let them follow.
class Drag {
 public:
  /// A lone circle or arc is taken by its rim, which changes its radius if that is free. Anything else
  /// is carried along, but a lone spline is bent by one of its points if that is within `reach`.
  /// The sketch must be solved.
  Drag(Sketch sketch, std::vector<Ref> held, Vec2 from, double reach = 0);

  ~Drag();

  /// Always solved. Geometry stops short of flipping or collapsing.
  const Sketch& moveTo(Vec2 to);

 private:
  struct Grip {
    Ref ref;
    Vec2 offset;  ///< From the pointer.
    Id hand = 0;
  };

  Vec2 placeOf(const Grip& grip, Vec2 to) const;
  void tieToHands();
  bool pull(Vec2 to, double share);
  void pullGrips(Vec2 to);
  void bend(Id id, size_t point, Vec2 by);

  Sketch start_;
  Sketch sketch_;
  Component component_;
  std::vector<Grip> grips_;
  std::unique_ptr<System> system_;  ///< Kept from step to step, with its factorisation.
  double size_ = 0;
  Vec2 from_;

  // The solver has no hold on these.
  std::vector<Id> closedSplines_;
  std::optional<std::pair<Id, size_t>> splinePoint_;
};

}  // namespace inkcad
