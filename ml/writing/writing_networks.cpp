#include "ml/writing/writing_networks.h"

#include <numeric>

#include "ml/network/inference.h"
#include "ml/network/layout_network.h"
#include "ml/network/text_network.h"

namespace inkcad {
namespace {

LayoutOdds oddsOf(const LayoutNetwork& network, const Tokens& tokens) {
  const InferenceScope inference;
  const LayoutNetwork::Output output = network(network.collate(std::array{&tokens}));
  return {tokens.count, valuesOf(output.tokens), valuesOf(output.pairs)};
}

}  // namespace

std::vector<double> softmax(std::span<const float> logits) {
  const double most = std::ranges::max(logits);
  std::vector<double> chances;
  for (const float logit : logits) chances.push_back(std::exp(logit - most));
  const double sum = std::reduce(chances.begin(), chances.end());
  for (double& chance : chances) chance /= sum;
  return chances;
}

struct WritingNetworks::Three {
  LayoutNetwork role{LayoutNetwork::kForRoles};
  LayoutNetwork target{LayoutNetwork::kForTargets};
  TextNetwork text;
};

WritingNetworks::WritingNetworks(const std::filesystem::path& folder)
    : three_(std::make_unique<const Three>()) {
  loadWeights(folder / "role.safetensors", three_->role.weights());
  loadWeights(folder / "target.safetensors", three_->target.weights());
  loadWeights(folder / "text.safetensors", three_->text.weights());
}

WritingNetworks::~WritingNetworks() = default;

LayoutOdds WritingNetworks::roles(const Tokens& strokes) const { return oddsOf(three_->role, strokes); }
LayoutOdds WritingNetworks::targets(const Tokens& scene) const { return oddsOf(three_->target, scene); }

std::vector<float> WritingNetworks::characters(const TextRaster& line) const {
  const InferenceScope inference;
  return valuesOf(three_->text(three_->text.collate(std::array{&line})).exp());
}

}  // namespace inkcad
