#include "ml/network/text_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/complex.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kWidth = 128;
constexpr int64_t kHeads = 4;
constexpr int kBlocks = 2;

struct Stage {
  int64_t channels;
  Convolution::Extent stride;
};

constexpr std::array<Stage, 6> kStages{
    {{24, {2, 2}}, {40, {1, 1}}, {64, {2, 2}}, {64, {1, 1}}, {96, {2, 1}}, {96, {1, 1}}}};
constexpr int64_t kColumn = TextRaster::kHeight / 8 * kStages.back().channels;

}  // namespace

TextNetwork::TextNetwork(at::Device device)
    : device_(device),
      scope_(weights_, device),
      column_(scope_ / "column", kColumn, kWidth, 2),
      norm_(scope_ / "norm", kWidth),
      output_(scope_ / "output", kWidth, std::ssize(kAlphabet), 0.3) {
  int64_t channels = TextRaster::kChannels;
  for (const Stage& stage : kStages) {
    convolutions_.emplace_back(scope_ / "convolution" / std::to_string(convolutions_.size()), channels,
                               stage.channels, Convolution::Form{.stride = stage.stride});
    channels = stage.channels;
  }
  for (int i = 0; i < kBlocks; ++i)
    blocks_.emplace_back(scope_ / "block" / std::to_string(i), kWidth, 2 * kWidth, kHeads);
}

Tensor TextNetwork::collate(std::span<const TextRaster* const> batch) const {
  int64_t widest = 0;
  for (const TextRaster* raster : batch) widest = std::max<int64_t>(widest, raster->width);
  const Tensor all = at::zeros({std::ssize(batch), TextRaster::kHeight, widest, TextRaster::kChannels});
  auto* row = all.data_ptr<float>();
  for (const TextRaster* raster : batch) {
    const std::ptrdiff_t length = std::ptrdiff_t{raster->width} * TextRaster::kChannels;
    for (int y = 0; y < TextRaster::kHeight; ++y, row += widest * TextRaster::kChannels) {
      std::copy_n(raster->values.begin() + y * length, length, row);
    }
  }
  return sentTo(device_, all).permute({0, 3, 1, 2});
}

Tensor TextNetwork::operator()(const Tensor& rasters) const {
  Tensor x = rasters.to(at::kFloat) * 2;
  for (const Convolution& convolution : convolutions_) x = convolution(x).relu_();
  Tensor frames = column_(x.permute({0, 3, 2, 1}).flatten(2)).to(at::kFloat);
  const Tensor paces = (at::arange(kWidth / kHeads / 2, frames.options()) * -0.3).exp();
  const Tensor phases = at::arange(frames.size(1), frames.options()).view({1, -1, 1, 1}) * paces;
  const Tensor rotation = at::complex(phases.cos(), phases.sin());
  for (const Block& block : blocks_) frames = block(frames, {}, rotation);
  return (output_(norm_(frames)).to(at::kFloat) * 2).log_softmax(-1);
}

}  // namespace inkcad
