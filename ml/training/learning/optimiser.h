#pragma once

#include <span>

#include "ml/network/tensor_file.h"

namespace inkcad {

/// One for each weight, in the order of their names.
using Gradients = std::vector<Tensor>;

/// Muon for the wide matrices and Adam for the rest, with a running average of the weights.
/// Muon evens out a step's singular values, which small transformers repay with faster learning.
class Optimiser {
 public:
  explicit Optimiser(Tensors weights);

  /// Steps along the sum of the batches' gradients, unless it is not finite. `step` counts from 1.
  void update(std::span<const Gradients> batches, double learningRate, int64_t step);

  const Tensors& average() const { return average_; }

  /// Everything needed to resume, the weights included. The tensors are shared, not copied.
  Tensors state() const;

 private:
  void move(const std::string& name, const Tensor& gradient, double learningRate, double step) const;
  Tensors weights_;
  Tensors momentum_;
  Tensors variance_;
  Tensors average_;
};

}  // namespace inkcad
