#pragma once

#include "ml/network/layers.h"

namespace inkcad {

/// A one-dimensional U-Net along a stroke, with attention among its coarsest tokens.
class StrokeNetwork {
 public:
  /// The samples in a coarsest token.
  static constexpr int64_t kStride = 16;

  explicit StrokeNetwork(at::Device device = at::kCPU);

  /// From [rows, samples, `kStrokeFeatures`] to [rows, samples, `run_columns::kCount`]; the samples fill
  /// whole tokens. A row is one stroke, unless `strokes`, [rows, tokens], numbers several from 1. An empty
  /// token, numbered 0, must then lie between them, and each gets what it would get alone.
  Tensor operator()(const Tensor& features, const Tensor& strokes = {}) const;
  const Tensors& weights() const { return weights_; }

 private:
  /// A convolution over three neighbours, added to its input.
  class Residual {
   public:
    Residual(const Scope& scope, int64_t width);
    Tensor operator()(const Tensor& x, const Tensor& present) const;

   private:
    Norm norm_;
    Tensor gather_;
    Tensor mix_;
  };

  /// One scale of the U, with the way to the next coarser one and back.
  struct Level {
    Level(const Scope& scope, int64_t width, int downCount, int upCount);

    std::vector<Residual> down;
    Tensor pool;
    Tensor spread;
    std::vector<Residual> up;
  };

  Tensors weights_;
  Scope scope_;
  Tensor embedding_;
  std::vector<Level> levels_;
  std::vector<std::pair<Residual, Block>> middle_;
  Norm outputNorm_;
  Linear output_;
};

}  // namespace inkcad
