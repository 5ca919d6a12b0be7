#include "ml/strokes/run_odds.h"

#include <numeric>

namespace inkcad {

using namespace run_columns;

double RunOdds::endChance(const Run& run) const {
  const auto elapsed = elapsedTerms(run.size());
  double sum = 0;
  for (const std::vector<float>& view : views_) {
    const float* query = &view[run.begin * kCount + kQueries + static_cast<size_t>(run.kind) * kQuerySize];
    const float fromLength = std::inner_product(elapsed.begin(), elapsed.end(), query + kKeySize, 0.0F);
    sum += 1 / (1 + std::exp(-std::inner_product(query, query + kKeySize, &view[run.end * kCount + kKey],
                                                 fromLength)));
  }
  return sum / static_cast<double>(views_.size());
}

RunOdds::Chances RunOdds::nextChances(RunKind ended, size_t sample) const {
  return chancesAt(sample * kCount + kNext + static_cast<size_t>(ended) * kRunKinds);
}

RunOdds::Chances RunOdds::ownChances(size_t sample) const { return chancesAt(sample * kCount + kOwn); }

RunOdds::Chances RunOdds::chancesAt(size_t first) const {
  Chances mean{};
  for (const std::vector<float>& view : views_) {
    const std::span logits(&view[first], kRunKinds);
    const float highest = std::ranges::max(logits);
    Chances weights{};
    std::ranges::transform(logits, weights.begin(), [&](float logit) { return std::exp(logit - highest); });
    const double total = std::reduce(weights.begin(), weights.end()) * static_cast<double>(views_.size());
    for (size_t k = 0; k < mean.size(); ++k) mean[k] += weights[k] / total;
  }
  return mean;
}

}  // namespace inkcad
