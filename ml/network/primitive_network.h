#pragma once

#include <span>

#include "ml/network/guess.h"
#include "ml/network/layers.h"
#include "ml/raster/patches.h"

namespace inkcad {

/// A vision transformer over the raster's inked patches. Every token guesses its own primitive;
/// the guesses are the queries of a decoder, which refines them and picks one for each primitive.
class PrimitiveNetwork {
 public:
  /// Logits and parameters, each [batch, tokens, ...].
  struct Prediction {
    Tensor type;
    Tensor flag;
    Tensor parameters;
  };

  struct Output {
    Prediction draft;
    Prediction final;
  };

  explicit PrimitiveNetwork(at::Device device = at::kCPU);

  Output operator()(std::span<const Patches* const> batch) const;
  const Tensors& weights() const { return weights_; }

  /// One guess for each patch of each raster.
  static std::vector<std::vector<Guess>> guessesOf(const Prediction& prediction,
                                                   std::span<const Patches* const> batch);

 private:
  struct Heads {
    explicit Heads(const Scope& scope);
    Prediction operator()(const Tensor& tokens) const;

    Norm norm;
    Mlp type;
    Linear flag;
    Mlp parameters;
  };

  Tensors weights_;
  at::Device device_;
  Scope scope_;
  Mlp patchEmbedding_;
  Linear placeEmbedding_;
  std::vector<Block> encoder_;
  Heads draftHeads_;
  Mlp queryEmbedding_;
  std::vector<Block> decoder_;
  Heads finalHeads_;
};

}  // namespace inkcad
