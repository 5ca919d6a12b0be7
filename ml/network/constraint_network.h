#pragma once

#include "ml/network/layers.h"
#include "ml/relations/features.h"

namespace inkcad {

/// A transformer over the primitives, with a pointer module. Each primitive offers four things to
/// point at: itself, its ends and its centre. A candidate constraint reads what it points at and
/// writes back how sure it is, so that rivals for one end and relations that imply each other are
/// weighed together.
class ConstraintNetwork {
 public:
  explicit ConstraintNetwork(at::Device device = at::kCPU);

  /// The logit that each candidate holds, for the scenes one after another.
  Tensor operator()(std::span<const SceneFeatures* const> batch) const;
  const Tensors& weights() const { return weights_; }

 private:
  struct Round {
    explicit Round(const Scope& scope);

    Linear message;
    Linear gather;
    Block block;
    Norm norm;
    Linear targets;
    Norm pointerNorm;
    Mlp pointer;
  };

  Tensors weights_;
  at::Device device_;
  Scope scope_;
  Mlp primitiveEmbedding_;
  Mlp candidateEmbedding_;
  std::vector<Round> rounds_;
  Norm outputNorm_;
  Linear output_;
};

}  // namespace inkcad
