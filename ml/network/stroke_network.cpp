#include "ml/network/stroke_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/constant_pad_nd.h>

#include "ml/strokes/run_odds.h"
#include "ml/strokes/stroke_features.h"

namespace inkcad {
namespace {

constexpr int64_t kFineWidth = 48;
constexpr int64_t kWidth = 96;
constexpr int64_t kPooled = 4;  // Tokens of one level in a token of the next.
constexpr int kBlocks = 3;

}  // namespace

StrokeNetwork::Residual::Residual(const Scope& scope, int64_t width)
    : norm_(scope / "norm", width),
      gather_(scope.matrix("gather", 3 * width, width, 1.4)),
      mix_(scope.matrix("mix", width, width, 0.5)) {}

Tensor StrokeNetwork::Residual::operator()(const Tensor& x, const Tensor& present) const {
  Tensor normed = norm_(x);
  if (present.defined()) normed = (normed.view({x.size(0), present.size(1), -1}) * present).view(x.sizes());
  // As a matrix product it needs no plan for each length, and its weights suit the optimiser.
  const int64_t width = x.size(2);
  const Tensor neighbours =
      at::constant_pad_nd(normed.flatten(1), {width, width}).unfold(1, 3 * width, width).contiguous();
  return x + neighbours.matmul(gather_).relu_().matmul(mix_);
}

StrokeNetwork::Level::Level(const Scope& scope, int64_t width, int downCount, int upCount)
    : pool(scope.matrix("pool", kPooled * width, kWidth)),
      spread(scope.matrix("spread", kWidth, kPooled * width, 0.7)) {
  for (int i = 0; i < downCount; ++i) down.emplace_back(scope / "down" / std::to_string(i), width);
  for (int i = 0; i < upCount; ++i) up.emplace_back(scope / "up" / std::to_string(i), width);
}

StrokeNetwork::StrokeNetwork(at::Device device)
    : scope_(weights_, device),
      embedding_(scope_.matrix("embedding", kStrokeFeatures, kFineWidth, 1.4)),
      outputNorm_(scope_ / "output_norm", kFineWidth),
      output_(scope_ / "output", kFineWidth, run_columns::kCount, 0.5) {
  levels_.emplace_back(scope_ / "fine", kFineWidth, 1, 2);
  levels_.emplace_back(scope_ / "coarse", kWidth, 2, 2);
  for (int i = 0; i < kBlocks; ++i) {
    const Scope scope = scope_ / "middle" / std::to_string(i);
    middle_.emplace_back(Residual(scope / "convolution", kWidth), Block(scope, kWidth, kWidth, 4));
  }
}

Tensor StrokeNetwork::operator()(const Tensor& features, const Tensor& strokes) const {
  Tensor present;
  Tensor together;
  if (strokes.defined()) {
    present = (strokes > 0).unsqueeze(-1);
    together = (strokes.unsqueeze(1) == strokes.unsqueeze(2)).unsqueeze(1);
  }
  const int64_t rows = features.size(0);
  Tensor x = features.matmul(embedding_).to(at::kFloat);
  std::vector<Tensor> skipped;
  for (const Level& level : levels_) {
    for (const Residual& layer : level.down) x = layer(x, present);
    skipped.push_back(x);
    x = x.view({rows, x.size(1) / kPooled, -1}).matmul(level.pool).to(at::kFloat);
  }
  for (const auto& [layer, block] : middle_) x = block(layer(x, present), together);
  for (size_t i = levels_.size(); i-- > 0;) {
    x = skipped[i] + x.matmul(levels_[i].spread).view(skipped[i].sizes());
    for (const Residual& layer : levels_[i].up) x = layer(x, present);
  }
  return output_(outputNorm_(x)).to(at::kFloat);
}

}  // namespace inkcad
