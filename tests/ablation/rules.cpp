#include "tests/ablation/rules.h"

namespace inkcad::testing {

std::vector<float> ConstraintsByRules::judge(const Scene& scene,
                                             std::span<const Candidate> candidates) const {
  std::vector<float> odds;
  for (const Candidate& candidate : candidates) {
    const double widest =
        candidate.relation == Relation::Join ? 0.05 : (shapesAnOutline(candidate.relation) ? 0.025 : 0.012);
    const double miss =
        candidate.angle > 0 ? candidate.angle / radians(7) : candidate.gap / (widest * scene.size);
    odds.push_back(static_cast<float>((shapesAnOutline(candidate.relation) ? 6 : 3) * (1 - miss)));
  }
  return odds;
}

}  // namespace inkcad::testing
