#pragma once

#include "core/geometry/landmarks.h"
#include "ml/network/guess.h"

namespace inkcad {

/// Every token also says which primitive it lies on, so together they can outvote a query that errs.
class Votes {
 public:
  explicit Votes(const std::vector<Guess>& guesses);

  /// About the number of tokens that see none of these shapes.
  double dissent(std::span<const Shape> shapes) const;

 private:
  struct Vote {
    Landmarks landmarks;
    std::array<float, kKindCount> kinds;
  };

  std::vector<Vote> votes_;
};

}  // namespace inkcad
