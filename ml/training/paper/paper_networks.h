#pragma once

#include <span>

#include "ml/network/layers.h"
#include "ml/training/paper/protocol.h"

namespace inkcad {

/// Twelve encoder blocks, and twelve decoder blocks that refine learned queries.
class SetTransformer {
 public:
  SetTransformer(const Scope& scope, int64_t queries);

  struct Output {
    Tensor memory;   ///< [batch, tokens, width]
    Tensor queries;  ///< [batch, queries, width]
  };

  Output operator()(Tensor tokens, const Tensor& padding) const;

 private:
  Tensor queries_;
  std::vector<Block> encoder_;
  Norm memoryNorm_;
  std::vector<Attention> looks_;
  std::vector<Block> decoder_;
  Norm outputNorm_;
};

/// The primitive network as the paper has it. The last type is "nothing", which the paper leaves out.
class PaperPrimitiveNetwork {
 public:
  struct Logits {
    Tensor type;        ///< [batch, queries, kinds + 1]
    Tensor flag;        ///< [batch, queries, 2]
    Tensor parameters;  ///< [batch, queries, slots, bins]
  };

  explicit PaperPrimitiveNetwork(at::Device device = at::kCPU);

  Logits operator()(std::span<const Raster* const> batch) const;
  const Tensors& weights() const { return weights_; }

 private:
  Tensors weights_;
  Scope scope_;
  Mlp patchEmbedding_;
  Tensor places_;
  SetTransformer body_;
  Mlp type_;
  Mlp flag_;
  Mlp parameters_;
};

class PaperConstraintNetwork {
 public:
  struct Logits {
    Tensor type;      ///< [batch, queries, types + 1]
    Tensor pointers;  ///< [batch, queries, 2, primitives]
  };

  explicit PaperConstraintNetwork(at::Device device = at::kCPU);

  Logits operator()(std::span<const std::vector<Quantised>* const> batch) const;
  const Tensors& weights() const { return weights_; }

 private:
  Tensors weights_;
  Scope scope_;
  Tensor embeddings_;
  SetTransformer body_;
  Mlp type_;
  Mlp pointers_;
};

}  // namespace inkcad
