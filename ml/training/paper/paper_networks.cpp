#include "ml/training/paper/paper_networks.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kWidth = 256;  // The paper does not say.
constexpr int64_t kHidden = 512;
constexpr int64_t kHeads = 8;
constexpr int kBlocks = 12;
constexpr int64_t kPatch = 16;
constexpr int64_t kAcross = kRasterSize / kPatch;

// The rows of the embedding table.
constexpr int64_t kFirstFlag = kPlainKindCount;
constexpr int64_t kFirstBin = kFirstFlag + 2;
constexpr int64_t kWords = kFirstBin + kSlots * kBins;

/// Rows of unit variance.
Tensor table(const Scope& scope, const std::string& name, int64_t rows) {
  return scope.matrix(name, rows, kWidth, std::sqrt(rows));
}

}  // namespace

SetTransformer::SetTransformer(const Scope& scope, int64_t queries)
    : queries_(table(scope, "queries", queries)),
      memoryNorm_(scope / "memory_norm", kWidth),
      outputNorm_(scope / "output_norm", kWidth) {
  for (int i = 0; i < kBlocks; ++i) {
    encoder_.emplace_back(scope / "encoder" / std::to_string(i), kWidth, kHidden, kHeads);
    looks_.emplace_back(scope / "look" / std::to_string(i), kWidth, kHeads);
    decoder_.emplace_back(scope / "decoder" / std::to_string(i), kWidth, kHidden, kHeads);
  }
}

SetTransformer::Output SetTransformer::operator()(Tensor tokens, const Tensor& padding) const {
  for (const Block& block : encoder_) tokens = block(tokens, padding);
  const Tensor memory = memoryNorm_(tokens);
  Tensor queries = queries_.expand({tokens.size(0), -1, -1});
  for (int i = 0; i < kBlocks; ++i) queries = decoder_[i](looks_[i](queries, padding, {}, memory), {});
  return {memory, outputNorm_(queries)};
}

PaperPrimitiveNetwork::PaperPrimitiveNetwork(at::Device device)
    : scope_(weights_, device),
      patchEmbedding_(scope_ / "patch", kPatch * kPatch, kWidth, kWidth, 4),
      places_(table(scope_, "places", kAcross * kAcross)),
      body_(scope_, kRankedPrimitives),
      type_(scope_ / "type", kWidth, kWidth, kPlainKindCount + 1),
      flag_(scope_ / "flag", kWidth, kWidth, 2),
      parameters_(scope_ / "parameters", kWidth, kWidth, kSlots * kBins) {}

PaperPrimitiveNetwork::Logits PaperPrimitiveNetwork::operator()(std::span<const Raster* const> batch) const {
  const int64_t count = std::ssize(batch);
  const Tensor images = at::zeros({count, kRasterSize, kRasterSize});
  auto* pixel = images.data_ptr<float>();
  for (const Raster* raster : batch) {
    for (int i = 0; i < kRasterSize * kRasterSize; ++i)
      *pixel++ = raster->ink(i % kRasterSize, i / kRasterSize);
  }
  const Tensor patches = images.view({count, kAcross, kPatch, kAcross, kPatch})
                             .transpose(2, 3)
                             .reshape({count, kAcross * kAcross, -1});
  const Tensor queries = body_(patchEmbedding_(patches.to(places_.device())) + places_, {}).queries;
  return {type_(queries).to(at::kFloat), flag_(queries).to(at::kFloat),
          parameters_(queries).view({count, -1, kSlots, kBins}).to(at::kFloat)};
}

PaperConstraintNetwork::PaperConstraintNetwork(at::Device device)
    : scope_(weights_, device),
      embeddings_(table(scope_, "embeddings", kWords)),
      body_(scope_, kRankedConstraints),
      type_(scope_ / "type", kWidth, kWidth, kPaperConstraintTypes + 1),
      pointers_(scope_ / "pointers", kWidth, kWidth, 2 * kWidth) {}

PaperConstraintNetwork::Logits PaperConstraintNetwork::operator()(
    std::span<const std::vector<Quantised>* const> batch) const {
  int64_t longest = 0;
  for (const auto* primitives : batch) longest = std::max(longest, std::ssize(*primitives));
  const Tensor words = at::zeros({std::ssize(batch), longest, kWords});
  auto counts = words.accessor<float, 3>();
  for (int64_t item = 0; item < std::ssize(batch); ++item) {
    int64_t token = 0;
    for (const Quantised& primitive : *batch[item]) {
      auto own = counts[item][token++];
      own[static_cast<int64_t>(primitive.kind)] = own[kFirstFlag + (primitive.construction ? 1 : 0)] = 1;
      for (int64_t slot = 0; slot < std::ssize(primitive.bins); ++slot) {
        if (primitive.bins[slot] != kPadding) own[kFirstBin + slot * kBins + primitive.bins[slot]] = 1;
      }
    }
  }
  const Tensor used = words.to(embeddings_.device());
  const Tensor padding = paddingBias(used.sum(-1).sign());
  const auto [memory, queries] =
      body_((used / used.sum(-1, true).clamp_min(1)).matmul(embeddings_).to(at::kFloat), padding);
  const Tensor aims = pointers_(queries).view({std::ssize(batch), -1, 2, kWidth});
  return {type_(queries).to(at::kFloat),
          aims.matmul(memory.transpose(1, 2).unsqueeze(1)).to(at::kFloat) / std::sqrt(kWidth) + padding};
}

}  // namespace inkcad
