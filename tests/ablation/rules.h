#pragma once

#include "ml/recognise/networks.h"

namespace inkcad::testing {

/// The constraint network replaced by a threshold on how far each relation is from holding.
class ConstraintsByRules : public Networks {
 public:
  using Networks::Networks;
  std::vector<float> judge(const Scene& scene, std::span<const Candidate> candidates) const override;
};

}  // namespace inkcad::testing
