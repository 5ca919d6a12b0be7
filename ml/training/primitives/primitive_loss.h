#pragma once

#include "ml/network/primitive_network.h"
#include "ml/training/primitives/primitive_examples.h"

namespace inkcad {

/// Every token is taught the primitive at its anchor. In the final prediction, the query that Hungarian
/// matching gives to a primitive is taught that one instead, and to speak for it.
class PrimitiveLoss {
 public:
  PrimitiveLoss(std::span<const PrimitiveExample> examples, const PrimitiveNetwork::Input& input);

  /// The sum over the examples.
  Tensor operator()(const PrimitiveNetwork::Output& output) const;

 private:
  Tensor costs(const PrimitiveNetwork::Prediction& prediction) const;
  Tensor matched(const PrimitiveNetwork::Prediction& prediction) const;
  Tensor shapeLoss(const PrimitiveNetwork::Prediction& prediction, const Tensor& owners,
                   const Tensor& weights) const;

  struct Counts {
    int64_t truths;
    int64_t tokens;
  };

  std::vector<Counts> counts_;
  Tensor truth_;  ///< [batch, primitives, columns]

  // [batch, tokens, ...]
  Tensor owners_;
  Tensor weights_;
  Tensor anchors_;  ///< In the slots of the parameters that are measured from them.
};

}  // namespace inkcad
