#include "ml/network/constraint_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kWidth = 96;
constexpr int64_t kPointerWidth = 48;
constexpr int64_t kHeads = 4;
constexpr int kRounds = 3;

/// For each of `count` rows, the sum of the rows of `values` that the pointers lead to it.
Tensor carried(const Tensor& values, const Tensor& from, const Tensor& to, int64_t count) {
  return at::zeros({count, values.size(1)}, values.options().dtype(at::kFloat))
      .index_add_(0, to, values.to(at::kFloat).index_select(0, from));
}

}  // namespace

ConstraintNetwork::Round::Round(const Scope& scope)
    : message(scope / "message", kPointerWidth, kPointerWidth),
      gather(scope / "gather", kPartCount * kPointerWidth, kWidth, 0.5),
      block(scope / "block", kWidth, 2 * kWidth, kHeads),
      norm(scope / "norm", kWidth),
      targets(scope / "targets", kWidth, kPartCount * kPointerWidth, 0.3),
      pointerNorm(scope / "pointer_norm", kPointerWidth),
      pointer(scope / "pointer", kPointerWidth, 2 * kPointerWidth, kPointerWidth, 0.5) {}

ConstraintNetwork::ConstraintNetwork(at::Device device)
    : device_(device),
      scope_(weights_, device),
      primitiveEmbedding_(scope_ / "primitive", kPrimitiveFeatures, kWidth, kWidth),
      candidateEmbedding_(scope_ / "candidate", kCandidateFeatures, 2 * kPointerWidth, kPointerWidth, 1.5),
      outputNorm_(scope_ / "output_norm", kPointerWidth),
      output_(scope_ / "output", kPointerWidth, 1, 0.3) {
  for (int i = 0; i < kRounds; ++i) rounds_.emplace_back(scope_ / "round" / std::to_string(i));
}

ConstraintNetwork::Input ConstraintNetwork::collate(std::span<const SceneFeatures* const> batch) const {
  size_t places = 0;
  size_t candidates = 0;
  size_t pointers = 0;
  for (const SceneFeatures* scene : batch) {
    places = std::max(places, scene->primitiveCount());
    candidates += scene->candidateCount();
    pointers += scene->pointers.size() - static_cast<size_t>(std::ranges::count(scene->pointers, -1));
  }
  const auto extent = [](size_t count) { return static_cast<int64_t>(count); };
  const Input input{at::zeros({std::ssize(batch), extent(places), kPrimitiveFeatures}),
                    at::zeros({std::ssize(batch), extent(places)}),
                    at::zeros({extent(candidates), kCandidateFeatures}),
                    at::zeros({extent(pointers)}, at::kLong), at::zeros({extent(pointers)}, at::kLong)};
  auto* sources = input.sources.data_ptr<int64_t>();
  auto* targets = input.targets.data_ptr<int64_t>();
  size_t firstCandidate = 0;
  for (size_t item = 0; item < batch.size(); ++item) {
    const SceneFeatures& scene = *batch[item];
    std::ranges::copy(scene.primitives,
                      input.primitives.data_ptr<float>() + item * places * kPrimitiveFeatures);
    std::fill_n(input.present.data_ptr<float>() + item * places, scene.primitiveCount(), 1.0F);
    std::ranges::copy(scene.candidates,
                      input.candidates.data_ptr<float>() + firstCandidate * kCandidateFeatures);
    for (size_t i = 0; i < scene.pointers.size(); ++i) {
      if (scene.pointers[i] < 0) continue;
      *sources++ = extent(firstCandidate + i / kPointers);
      *targets++ = extent(item * places * kPartCount) + scene.pointers[i];
    }
    firstCandidate += scene.candidateCount();
  }
  return {input.primitives.to(device_), input.present.to(device_), input.candidates.to(device_),
          input.sources.to(device_), input.targets.to(device_)};
}

Tensor ConstraintNetwork::operator()(const Input& input) const {
  const Tensor padding = paddingBias(input.present);
  const int64_t parts = input.present.numel() * kPartCount;
  Tensor tokens = primitiveEmbedding_(input.primitives).to(at::kFloat);
  Tensor candidates = candidateEmbedding_(input.candidates).to(at::kFloat);
  for (const Round& round : rounds_) {
    // The logarithm keeps a part with many candidates from drowning the rest.
    const Tensor heard =
        carried(round.message(candidates).relu_(), input.sources, input.targets, parts).log1p();
    tokens = round.block(tokens + round.gather(heard.view({tokens.size(0), tokens.size(1), -1})), padding);
    const Tensor targets = round.targets(round.norm(tokens)).view({parts, kPointerWidth}) + heard * 0.5;
    const Tensor pointed = carried(targets, input.targets, input.sources, candidates.size(0));
    candidates = candidates + round.pointer(round.pointerNorm(candidates + pointed));
  }
  return output_(outputNorm_(candidates)).squeeze(-1).to(at::kFloat) * 3;
}

}  // namespace inkcad
