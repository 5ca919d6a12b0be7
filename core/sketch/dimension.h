#pragma once

#include "core/sketch/sketch.h"

namespace inkcad {

// Where a dimension lies in the sketch.

inline bool isRadial(ConstraintType type) {
  return type == ConstraintType::Radius || type == ConstraintType::Diameter;
}

/// The two places between which a length or a distance is measured, and the direction in which it is.
struct Span {
  Vec2 from;
  Vec2 to;
  Vec2 along;
};

/// On a line, the place is the one nearest to `label`.
Span spanOf(const Sketch& sketch, const Constraint& dimension, Vec2 label);

/// The corner in which an angle is measured; its arms have unit length.
struct Sector {
  Vec2 apex;
  Vec2 first;
  Vec2 second;

  double turn() const { return angleBetween(first, second); }
};

/// The angle's own corner, or the one opposite, which is as wide, if its label lies there.
Sector sectorOf(const Sketch& sketch, const Constraint& angle);

/// What `Constraint::label` is measured from, so that a label follows its geometry.
Vec2 anchorOf(const Sketch& sketch, const Constraint& dimension);

/// The size that a person who picks these means, as measured, if they have one. Where the label is put
/// decides between direct, horizontal and vertical, and between an angle and its supplement.
std::optional<Constraint> sizeFor(const Sketch& sketch, std::span<const Ref> picked,
                                  std::optional<Vec2> label = {});

/// For a person who picked things for which `sizeFor` has nothing.
std::string_view whyNoSize(const Sketch& sketch, std::span<const Ref> picked);

/// The logarithm of its value over what it measures, if it is a length and measures any.
std::optional<double> logRatioOf(const Sketch& sketch, const Constraint& dimension);

/// The sketch's own dimension of the same thing, if it has one.
const Constraint* findSameSize(const Sketch& sketch, const Constraint& dimension);

}  // namespace inkcad
