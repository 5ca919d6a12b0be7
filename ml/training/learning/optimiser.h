#pragma once

#include <array>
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

  /// Steps along the sum of the batches' gradients; one that is not finite counts as 0. `step` counts from 1.
  void update(std::span<const Gradients> batches, double learningRate, int64_t step);

  const Tensors& average() const { return average_; }

  /// Everything needed to resume, the weights included. The tensors are shared, not copied.
  Tensors state() const;

 private:
  /// Matrices of one shape, which lie side by side and are orthogonalised together.
  struct Stack {
    int64_t offset;
    std::array<int64_t, 3> shape;

    Tensor in(const Tensor& flat) const {
      return flat.narrow(0, offset, shape[0] * shape[1] * shape[2]).view(shape);
    }
  };

  Tensors named(const Tensor& flat) const;

  // Every weight is a view of one vector, so that a step takes a few large operations.
  Tensors weights_;
  std::vector<size_t> order_;  ///< The weights' places among the names, as they lie in the vector.
  std::map<std::string, int64_t> offsets_;
  std::vector<Stack> stacks_;
  int64_t matrixValues_ = 0;  ///< The stacks come first.
  Tensor values_;
  Tensor momentum_;
  Tensor variance_;
  Tensor mean_;
  Tensors average_;
};

}  // namespace inkcad
