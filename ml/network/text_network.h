#pragma once

#include <span>

#include "ml/network/layers.h"
#include "ml/writing/text_raster.h"

namespace inkcad {

/// Reads a line of handwriting: convolutions, then attention along the line, trained with CTC.
class TextNetwork {
 public:
  explicit TextNetwork(at::Device device = at::kCPU);

  /// Padded to the widest.
  Tensor collate(std::span<const TextRaster* const> batch) const;

  /// Log-probabilities, [batch, frames, alphabet], with a frame for every four pixels.
  Tensor operator()(const Tensor& rasters) const;
  const Tensors& weights() const { return weights_; }

 private:
  Tensors weights_;
  at::Device device_;
  Scope scope_;
  std::vector<Convolution> convolutions_;
  Linear column_;
  std::vector<Block> blocks_;
  Norm norm_;
  Linear output_;
};

}  // namespace inkcad
