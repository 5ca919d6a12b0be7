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
  struct Input {
    Tensor primitives;  ///< [scenes, primitives, features]
    Tensor present;
    Tensor candidates;  ///< [candidates, features]

    // One entry for each pointer of each candidate: whose it is, and the part that it names.
    Tensor sources;
    Tensor targets;
  };

  explicit ConstraintNetwork(at::Device device = at::kCPU);

  Input collate(std::span<const SceneFeatures* const> batch) const;

  /// The logit that each candidate holds, for the scenes one after another.
  Tensor operator()(const Input& input) const;
  Tensor operator()(std::span<const SceneFeatures* const> batch) const { return (*this)(collate(batch)); }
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
