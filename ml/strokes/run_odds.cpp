#include "ml/strokes/run_odds.h"

#include <numeric>

namespace inkcad {

using namespace run_columns;

double RunOdds::endChance(const Run& run) const {
  const auto elapsed = elapsedTerms(run.size());
  const float* query = &columns_[run.begin * kCount + kQueries + static_cast<size_t>(run.kind) * kQuerySize];
  const float fromLength = std::inner_product(elapsed.begin(), elapsed.end(), query + kKeySize, 0.0F);
  const float odds =
      std::inner_product(query, query + kKeySize, &columns_[run.end * kCount + kKey], fromLength);
  return 1 / (1 + std::exp(-odds));
}

RunOdds::Chances RunOdds::nextChances(RunKind ended, size_t sample) const {
  const std::span logits(&columns_[sample * kCount + kNext + static_cast<size_t>(ended) * kRunKinds],
                         kRunKinds);
  const float highest = std::ranges::max(logits);
  Chances chances{};
  std::ranges::transform(logits, chances.begin(), [&](float logit) { return std::exp(logit - highest); });
  const double total = std::reduce(chances.begin(), chances.end());
  for (double& chance : chances) chance /= total;
  return chances;
}

}  // namespace inkcad
