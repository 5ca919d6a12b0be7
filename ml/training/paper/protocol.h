#pragma once

#include <array>

#include "ml/raster/raster.h"
#include "ml/training/generator/figure.h"
#include "ml/training/random.h"

namespace inkcad {

// How the paper prepares a sketch.

inline constexpr int kBins = 64;
inline constexpr size_t kSlots = 7;
inline constexpr int kPadding = -1;

/// Also the number of each network's queries.
inline constexpr size_t kRankedPrimitives = 24;
inline constexpr size_t kRankedConstraints = 96;

/// The types before `Symmetric`, and `Fix` in its place.
inline constexpr int kPaperConstraintTypes = 13;

struct Quantised {
  Kind kind = Kind::Line;
  bool construction = false;

  /// A line's ends, an arc's three points or a point; a circle's centre, with its radius last.
  std::array<int, kSlots> bins{};
};

Quantised quantised(const Primitive& primitive);
Primitive dequantised(const Quantised& primitive);

/// The same line or arc from its other end.
Quantised turnedRound(Quantised primitive);

/// A constraint as the paper has it: between whole primitives, by their index. One alone is given twice.
struct Link {
  int type = 0;
  std::array<int, 2> primitives{};
};

/// Nothing for dimensions, and for what involves the origin or three primitives. Ids must run from 1.
std::optional<Link> linkOf(const Constraint& constraint);

/// Of the constraints on their ends, centres or wholes that a link could mean, the nearest to holding.
std::optional<Constraint> constraintOf(const Link& link, const Sketch& sketch);

/// Centred, with a long side of 1.
Sketch normalised(const Sketch& sketch);

/// The normalised figure under the paper's noise, in an image that spans 0.6 to each side.
Raster noisyImage(const Figure& figure, Random& random);
Vec2 fromImage(Vec2 pixel);

/// Every parameter of the normalised figure moved by up to 2.25%.
Figure noisyPrimitives(Figure figure, Random& random);

}  // namespace inkcad
