#pragma once

#include "ml/relations/scene.h"

namespace inkcad {

/// A constraint type with its kind of operands. Where several sets of constraints mean the same,
/// the earlier of these are written. The order is also the network's, so it cannot change without training.
enum class Relation : std::uint8_t {
  Join,
  HorizontalLine,
  VerticalLine,
  Midpoint,
  OnLine,
  OnRound,
  TangentLine,
  TangentRounds,
  Collinear,
  EqualRounds,
  Perpendicular,
  Parallel,
  Between,
  Symmetric,
  EqualLines,
  HorizontalPoints,
  VerticalPoints,
};
inline constexpr int kRelationCount = 17;

/// The others relate things that lie apart; they are many, and mostly follow from these.
inline bool shapesAnOutline(Relation relation) { return relation <= Relation::EqualRounds; }

/// One thing that the constraint network can point at.
struct Candidate {
  Relation relation;
  Constraint constraint;
  double gap = 0;    ///< How far geometry must move for it to hold, in sketch units.
  double angle = 0;  ///< The same in radians, for relations of direction.
};

/// Every relation that involves a new primitive and is not far out of the question. The bounds are
/// wide: they save time, and the network decides. Points that exactly coincide count as one.
std::vector<Candidate> candidatesIn(const Scene& scene);

}  // namespace inkcad
