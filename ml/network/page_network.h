#pragma once

#include "ml/network/layers.h"

namespace inkcad {

/// A U-Net that finds the middle of each line that was meant on a page, and says what the line is for.
class PageNetwork {
 public:
  /// A picture's width and height must be multiples of this.
  static constexpr int64_t kCoarsestCell = 32;

  /// The log-odds that a line's middle is at a pixel; then, given that one is, the log-odds that it is of
  /// a part, of writing and of a mark. Where lines cross, more than one of those holds.
  static constexpr int64_t kOutputs = 4;

  explicit PageNetwork(at::Device device = at::kCPU);

  /// From [batch, 3, height, width], red, green and blue from 0 to 1, to [batch, kOutputs, height, width].
  Tensor operator()(const Tensor& pictures) const;
  const Tensors& weights() const { return weights_; }

 private:
  /// Works at half the resolution of the level before it.
  struct Level {
    Convolution down;
    std::vector<Convolution> encoder;
    std::vector<Convolution> decoder;
    Linear up;  ///< As a 1 x 1 convolution, its gradient never returns from oneDNN.
  };

  Tensor through(size_t level, const Tensor& finer) const;

  Tensors weights_;
  std::vector<Level> levels_;
};

}  // namespace inkcad
