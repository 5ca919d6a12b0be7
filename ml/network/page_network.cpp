#include "ml/network/page_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/pixel_shuffle.h>
#include <ATen/ops/upsample_bilinear2d.h>
#include <ATen/ops/upsample_nearest2d.h>

namespace inkcad {
namespace {

constexpr int64_t kInputs = 4;
constexpr double kBranchGain = 0.5;  // Keeps the sum of the residual branches small without any norm.

/// Each colour against its surroundings, which takes out the light, and the plain brightness.
Tensor inputsOf(const Tensor& pictures) {
  constexpr int64_t kSurroundings = 16;  // Pixels.
  constexpr double kHalfContrast =
      0.2;  // Darker ink is compressed, so that faint pencil is not lost beside it.
  const Tensor lifted = pictures + 0.04;
  const Tensor around =
      at::upsample_bilinear2d(at::avg_pool2d(lifted, kSurroundings), pictures.sizes().slice(2), false);
  const Tensor contrast = (lifted / around).log_();
  return at::cat({contrast / contrast.abs().add_(kHalfContrast).mul_(0.4), pictures.mean(1, true) - 0.6}, 1)
      .contiguous(at::MemoryFormat::ChannelsLast);
}

}  // namespace

PageNetwork::PageNetwork(at::Device device) {
  struct Plan {
    int64_t width;
    std::vector<int64_t> encoder;  // Dilations.
    std::vector<int64_t> decoder;
  };
  // The last level sees 400 pixels each way: only its arrowheads tell a dimension line from an edge.
  const std::vector<Plan> plans{
      {32, {1}, {1}}, {48, {1}, {1}}, {64, {1, 2}, {1}}, {80, {2}, {1}}, {80, {2, 4, 6}, {1}}};
  int64_t finer = kInputs;
  for (const Plan& plan : plans) {
    const Scope scope = Scope(weights_, device) / ("level" + std::to_string(levels_.size()));
    const auto branches = [&](const std::string& name, const std::vector<int64_t>& dilations) {
      std::vector<Convolution> all;
      all.reserve(dilations.size());
      for (const int64_t dilation : dilations) {
        all.emplace_back(scope / (name + std::to_string(all.size())), plan.width, plan.width,
                         Convolution::Form{.dilation = {dilation, dilation}, .gain = kBranchGain});
      }
      return all;
    };
    // The first level's cells are 2 x 2 pixels, and it answers for each of the four.
    const bool first = levels_.empty();
    const int64_t kernel = first ? 6 : 3;
    levels_.push_back({{scope / "down", finer, plan.width, {.kernel = {kernel, kernel}, .stride = {2, 2}}},
                       branches("encoder", plan.encoder),
                       branches("decoder", plan.decoder),
                       {scope / "up", plan.width, first ? 4 * kOutputs : finer, kBranchGain}});
    finer = plan.width;
  }
}

Tensor PageNetwork::through(size_t level, const Tensor& finer) const {
  const Level& own = levels_[level];
  Tensor x = own.down(finer);
  for (const Convolution& branch : own.encoder) x = branch(x.relu()).add_(x);
  if (level + 1 < levels_.size()) {
    // Autocast enlarges in single precision, which the rest of the way up need not keep.
    x = x + at::upsample_nearest2d(through(level + 1, x.relu()), x.sizes().slice(2)).to(x.scalar_type());
  }
  for (const Convolution& branch : own.decoder) x = branch(x.relu()).add_(x);
  return own.up(x.relu().permute({0, 2, 3, 1})).permute({0, 3, 1, 2});
}

Tensor PageNetwork::operator()(const Tensor& pictures) const {
  return at::pixel_shuffle(through(0, inputsOf(pictures)), 2);
}

}  // namespace inkcad
