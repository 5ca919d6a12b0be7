#pragma once

#include "ml/writing/pointing.h"

namespace inkcad {

/// One way to read a line of writing, and one thing for it to measure.
struct Meaning {
  LineReading reading;
  Pointing pointing;
  ConstraintType type = ConstraintType::Length;
  double value = 0;  ///< Millimetres or degrees.
  double drawn = 0;  ///< What the sketch measures there now.
  double chance = 0;
  double misfit = 0;  ///< How far it is out of proportion with the other sizes, in standard deviations.
};

/// Every pairing of a reading with a pointing that makes sense. Pointings that measure exactly the same are
/// tied by constraints, and count as one. A number without a unit is in one of `units`, most likely the
/// first.
std::vector<Meaning> meaningsOf(std::span<const LineReading> readings, std::span<const Pointing> pointings,
                                std::span<const double> units);

/// Weighs each text's meanings by how well they agree with the proportions of the others', or with the
/// drawing's own if it has its true size. Then their chances add up to 1, and the likeliest comes first.
void weighByProportion(std::span<std::vector<Meaning>> texts, bool trueSize);

}  // namespace inkcad
