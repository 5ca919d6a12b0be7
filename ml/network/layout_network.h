#pragma once

#include <optional>
#include <span>

#include "ml/network/layers.h"
#include "ml/writing/tokens.h"

namespace inkcad {

/// A transformer over things on a page that keeps a state for each pair of them too. Pairs steer the
/// attention, and are composed along paths of two, as from a number by its dimension line to an extension
/// line.
class LayoutNetwork {
 public:
  struct Form {
    int64_t heads;  ///< Each is 16 wide.
    int blocks;
    int composeEvery;  ///< Blocks. It is the costly part.
    int64_t tokenOutputs;
    int64_t pairOutputs;
  };

  /// For each stroke its role and its text's direction; for each pair, whether they are of one annotation.
  static constexpr Form kForRoles{8, 5, 2, kInkRoleCount + kTextDirections, 1};

  /// For each text its measure; for each text and site, whether that is either end of each measure.
  static constexpr Form kForTargets{6, 5, 1, kMeasureCount, 2 * (kMeasureCount - 1)};

  struct Input {
    Tensor tokens;
    Tensor pairs;
    Tensor present;
  };

  /// Logits: [batch, tokens, outputs] and [batch, tokens, tokens, outputs].
  struct Output {
    Tensor tokens;
    Tensor pairs;
  };

  LayoutNetwork(const Form& form, at::Device device = at::kCPU);

  Input collate(std::span<const Tokens* const> batch) const;
  Output operator()(const Input& input) const;
  const Tensors& weights() const { return weights_; }

 private:
  /// Each pair's state with what its two tokens add.
  struct Joiner {
    Joiner(const Scope& scope, int64_t width);
    Tensor operator()(const Tensor& tokens, const Tensor& pairs) const;

    Norm norm;
    Linear rows;
    Tensor columns;
  };

  struct Composer {
    Composer(const Scope& scope, int64_t width);
    Tensor operator()(const Tensor& tokens, const Tensor& pairs, const Tensor& present) const;

    Joiner joiner;
    Linear gates;
    Tensor direct;
    Tensor composed;
  };

  struct PairBlock {
    PairBlock(const Scope& scope, int64_t headCount);
    Tensor operator()(const Tensor& tokens, const Tensor& pairs, const Tensor& padding) const;

    int64_t heads;
    Norm norm;
    Tensor projections;
    Tensor bias;
    Tensor mix;
    Norm feedNorm;
    Mlp feed;
    std::optional<Composer> composer;
  };

  Tensors weights_;
  at::Device device_;
  Scope scope_;
  int64_t width_;
  Mlp tokenEmbedding_;
  Mlp pairEmbedding_;
  std::vector<PairBlock> blocks_;
  Norm norm_;
  Linear tokenOutput_;
  Joiner joiner_;
  Mlp pairOutput_;
};

}  // namespace inkcad
