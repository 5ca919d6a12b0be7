#include "ml/network/layout_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kHeadWidth = 16;
constexpr int64_t kPairWidth = 24;
constexpr int64_t kPaths = 8;
constexpr int64_t kTokenStep = 8;  // Matrix products are much faster on a GPU in multiples of this.
constexpr double kBranchGain = 0.3;

}  // namespace

LayoutNetwork::Joiner::Joiner(const Scope& scope, int64_t width)
    : norm(scope / "norm", width),
      rows(scope / "rows", width, kPairWidth, 0.5),
      columns(scope.matrix("columns", width, kPairWidth, 0.5)) {}

Tensor LayoutNetwork::Joiner::operator()(const Tensor& tokens, const Tensor& pairs) const {
  const Tensor normed = norm(tokens);
  return (pairs + rows(normed).unsqueeze(2)).add_(normed.matmul(columns).unsqueeze(1)).relu_();
}

LayoutNetwork::Composer::Composer(const Scope& scope, int64_t width)
    : joiner(scope, width),
      gates(scope / "gates", kPairWidth, 2 * kPaths, 1.5),
      direct(scope.matrix("direct", kPairWidth, kPairWidth, kBranchGain)),
      composed(scope.matrix("composed", kPaths, kPairWidth)) {}

Tensor LayoutNetwork::Composer::operator()(const Tensor& tokens, const Tensor& pairs,
                                           const Tensor& present) const {
  const Tensor joined = joiner(tokens, pairs);
  // Gates start nearly shut, or the many paths that mean nothing would drown the one that does.
  const std::vector<Tensor> legs = gates(joined).sub_(2.5).sigmoid_().permute({0, 3, 1, 2}).chunk(2, 1);
  const Tensor paths =
      (legs[0] * present.to(joined.scalar_type()).view({present.size(0), 1, 1, -1})).matmul(legs[1]);
  return joined.matmul(direct)
      .add_(paths.tanh().permute({0, 2, 3, 1}).contiguous().matmul(composed))
      .add_(pairs);
}

LayoutNetwork::PairBlock::PairBlock(const Scope& scope, int64_t headCount)
    : heads(headCount),
      norm(scope / "norm", heads * kHeadWidth),
      projections(scope.matrix("projections", heads * kHeadWidth, 3 * heads * kHeadWidth)),
      bias(scope.matrix("bias", kPairWidth, heads, 2)),
      mix(scope.matrix("mix", heads * (kHeadWidth + kPairWidth), heads * kHeadWidth, kBranchGain)),
      feedNorm(scope / "feed_norm", heads * kHeadWidth),
      feed(scope / "feed", heads * kHeadWidth, 2 * heads * kHeadWidth, heads * kHeadWidth, kBranchGain) {}

Tensor LayoutNetwork::PairBlock::operator()(const Tensor& tokens, const Tensor& pairs,
                                            const Tensor& padding) const {
  const std::vector<Tensor> parts = norm(tokens)
                                        .matmul(projections)
                                        .view({tokens.size(0), tokens.size(1), 3, heads, -1})
                                        .permute({2, 0, 3, 1, 4})
                                        .unbind();
  const Tensor scores = (parts[0] / std::sqrt(kHeadWidth))
                            .matmul(parts[1].mT())
                            .add_(pairs.matmul(bias).permute({0, 3, 1, 2}))
                            .add_(padding);
  const Tensor attention = scores.softmax(-1, scores.scalar_type());
  const Tensor heard =
      at::cat({attention.matmul(parts[2]).transpose(1, 2), attention.transpose(1, 2).matmul(pairs)}, -1);
  const Tensor mixed = tokens + heard.flatten(2).matmul(mix);
  return mixed + feed(feedNorm(mixed));
}

LayoutNetwork::LayoutNetwork(const Form& form, at::Device device)
    : device_(device),
      scope_(weights_, device),
      width_(form.heads * kHeadWidth),
      tokenEmbedding_(scope_ / "token", kTokenFeatures, 2 * width_, width_, 2),
      pairEmbedding_(scope_ / "pair", 2 * kPairFeatures, 2 * kPairWidth, kPairWidth),
      norm_(scope_ / "norm", width_),
      tokenOutput_(scope_ / "token_output", width_, form.tokenOutputs, 0.3),
      joiner_(scope_ / "joiner", width_),
      pairOutput_(scope_ / "pair_output", kPairWidth, kPairWidth, form.pairOutputs, 0.3) {
  for (int i = 1; i <= form.blocks; ++i) {
    const Scope scope = scope_ / "block" / std::to_string(i);
    blocks_.emplace_back(scope, form.heads);
    if (i % form.composeEvery == 0) blocks_.back().composer.emplace(scope / "composer", width_);
  }
}

LayoutNetwork::Input LayoutNetwork::collate(std::span<const Tokens* const> batch) const {
  int64_t most = 0;
  for (const Tokens* tokens : batch) most = std::max(most, static_cast<int64_t>(tokens->count));
  if (!device_.is_cpu()) most = (most + kTokenStep - 1) / kTokenStep * kTokenStep;
  const int64_t count = std::ssize(batch);
  const Input input{at::zeros({count, most, kTokenFeatures}), at::zeros({count, most, most, kPairFeatures}),
                    at::zeros({count, most})};
  for (int64_t item = 0; item < count; ++item) {
    const Tokens& tokens = *batch[item];
    const auto own = static_cast<int64_t>(tokens.count);
    std::ranges::copy(tokens.own, input.tokens.data_ptr<float>() + item * most * kTokenFeatures);
    std::fill_n(input.present.data_ptr<float>() + item * most, own, 1.0F);
    for (int64_t row = 0; row < own; ++row) {
      std::copy_n(tokens.pairs.begin() + row * own * kPairFeatures, own * kPairFeatures,
                  input.pairs.data_ptr<float>() + (item * most + row) * most * kPairFeatures);
    }
  }
  return {input.tokens.to(device_), sentTo(device_, input.pairs), input.present.to(device_)};
}

LayoutNetwork::Output LayoutNetwork::operator()(const Input& input) const {
  const Tensor padding = paddingBias(input.present);
  Tensor tokens = tokenEmbedding_(input.tokens).to(at::kFloat);
  const Tensor given = input.pairs.to(at::kFloat);
  Tensor pairs = pairEmbedding_(at::cat({given, given.transpose(1, 2)}, -1));
  for (const PairBlock& block : blocks_) {
    tokens = block(tokens, pairs, padding);
    if (block.composer) pairs = (*block.composer)(tokens, pairs, input.present);
  }
  return {tokenOutput_(norm_(tokens)).to(at::kFloat) * 2,
          pairOutput_(joiner_(tokens, pairs)).to(at::kFloat) * 2};
}

}  // namespace inkcad
