#include "ml/training/primitives/primitive_loss.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/full.h>
#include <ATen/ops/where.h>
#include <ATen/ops/zeros.h>

#include "ml/training/learning/matching.h"

namespace inkcad {
namespace {

constexpr double kParameterWeight = 1.5;

// The columns of a true primitive.
constexpr int64_t kKind = 0;
constexpr int64_t kFlag = 1;
constexpr int64_t kKey = 2;
constexpr int64_t kParameters = 4;  // From the raster's corner.
constexpr int64_t kPrecision = kParameters + kShapeParameters;
constexpr int64_t kColumns = kPrecision + kShapeParameters;

void describe(const Primitive& truth, float* row) {
  row[kKind] = static_cast<float>(truth.shape.index());
  row[kFlag] = truth.construction ? 1 : 0;
  const Vec2 key = keyPointOf(truth.shape) / kParameterUnit;
  row[kKey] = static_cast<float>(key.x);
  row[kKey + 1] = static_cast<float>(key.y);
  std::ranges::copy(encodeShape(truth.shape, {}), row + kParameters);
  // An error of a pixel matters more on a small primitive.
  const auto precision =
      static_cast<float>(std::sqrt(kParameterUnit / std::max(boundsOf(truth.shape).longSide(), 6.0)));
  std::ranges::transform(usedParameters(kindOf(truth.shape)), row + kPrecision,
                         [&](float used) { return used * precision; });
}

Tensor parameterError(const Tensor& guessed, const Tensor& truth) {
  return ((guessed - truth.narrow(-1, kParameters, kShapeParameters)).abs() *
          truth.narrow(-1, kPrecision, kShapeParameters))
      .sum(-1);
}

}  // namespace

PrimitiveLoss::PrimitiveLoss(std::span<const PrimitiveExample> examples,
                             const PrimitiveNetwork::Input& input) {
  for (const PrimitiveExample& example : examples)
    counts_.push_back({std::ssize(example.truth), std::ssize(example.owners)});
  const Tensor truth =
      at::zeros({std::ssize(counts_), std::ranges::max(counts_, {}, &Counts::truths).truths, kColumns});
  const Tensor owners = at::zeros(input.present.sizes(), at::kLong);
  const Tensor weights = at::zeros(input.present.sizes());
  auto rows = truth.accessor<float, 3>();
  auto ownerOf = owners.accessor<int64_t, 2>();
  auto weightOf = weights.accessor<float, 2>();
  for (int64_t item = 0; item < std::ssize(counts_); ++item) {
    const PrimitiveExample& example = examples[item];
    for (int64_t i = 0; i < counts_[item].truths; ++i) describe(example.truth[i], rows[item][i].data());
    for (int64_t token = 0; token < counts_[item].tokens; ++token) {
      ownerOf[item][token] = example.owners[token];
      // A long primitive has many tokens, but counts for only a little more than a short one.
      weightOf[item][token] =
          static_cast<float>(0.5 / std::sqrt(std::ranges::count(example.owners, example.owners[token])));
    }
  }
  const at::Device device = input.present.device();
  truth_ = truth.to(device);
  owners_ = owners.to(device);
  weights_ = weights.to(device);
  const Tensor anchors = input.places + kRasterSize / 2.0 / kParameterUnit;
  const Tensor none = anchors * 0;
  anchors_ = at::cat({anchors, none, none, anchors, none.narrow(-1, 0, 1)}, -1);
}

/// [batch, primitives, tokens]
Tensor PrimitiveLoss::costs(const PrimitiveNetwork::Prediction& prediction) const {
  const Tensor type = prediction.type.detach();
  const Tensor truth = truth_.unsqueeze(2);
  const Tensor kinds = type.narrow(-1, 0, kShapeClasses).softmax(-1).mT();
  const Tensor rightKind =
      kinds.gather(1, truth_.narrow(-1, kKind, 1).to(at::kLong).expand({-1, -1, kinds.size(2)}));
  // The pull towards the key point keeps the matching steady from step to step.
  const Tensor fromKey = (anchors_.narrow(-1, 0, 2).unsqueeze(1) - truth.narrow(-1, kKey, 2)).norm(2, -1);
  return parameterError((prediction.parameters.detach() + anchors_).unsqueeze(1), truth) -
         (-type.select(-1, kNothingClass)).sigmoid().unsqueeze(1) - rightKind * 0.5 +
         fromKey * (kParameterUnit / kCellSize);
}

/// For each token, the primitive that it speaks for, or -1.
Tensor PrimitiveLoss::matched(const PrimitiveNetwork::Prediction& prediction) const {
  const Tensor table = costs(prediction).nan_to_num(0, 0, 0).to(at::kCPU, at::kFloat).contiguous();
  const auto all = table.accessor<float, 3>();
  const Tensor spokenFor = at::full(owners_.sizes(), -1, at::kLong);
  auto result = spokenFor.accessor<int64_t, 2>();
  std::vector<std::vector<double>> own;
  for (int64_t item = 0; item < std::ssize(counts_); ++item) {
    own.resize(counts_[item].truths);
    for (int64_t i = 0; i < std::ssize(own); ++i)
      own[i].assign(all[item][i].data(), all[item][i].data() + counts_[item].tokens);
    const std::vector<int> queries = cheapestMatching(own);
    for (int64_t i = 0; i < std::ssize(queries); ++i) {
      if (queries[i] != kUnmatched) result[item][queries[i]] = i;
    }
  }
  return spokenFor.to(owners_.device());
}

Tensor PrimitiveLoss::shapeLoss(const PrimitiveNetwork::Prediction& prediction, const Tensor& owners,
                                const Tensor& weights) const {
  const Tensor truth = truth_.gather(1, owners.unsqueeze(-1).expand({-1, -1, kColumns}));
  const Tensor type = -prediction.type.narrow(-1, 0, kShapeClasses)
                           .log_softmax(-1)
                           .gather(-1, truth.narrow(-1, kKind, 1).to(at::kLong))
                           .squeeze(-1);
  const Tensor flag = at::binary_cross_entropy_with_logits(prediction.flag, truth.select(-1, kFlag), {}, {},
                                                           at::Reduction::None);
  return ((type + flag + parameterError(prediction.parameters + anchors_, truth) * kParameterWeight) *
          weights)
      .sum();
}

Tensor PrimitiveLoss::operator()(const PrimitiveNetwork::Output& output) const {
  const Tensor spokenFor = matched(output.final);
  const Tensor silent = spokenFor < 0;
  const Tensor presence =
      at::binary_cross_entropy_with_logits(output.final.type.select(-1, kNothingClass), silent.to(at::kFloat),
                                           weights_.sign(), {}, at::Reduction::Sum);
  return shapeLoss(output.draft, owners_, weights_) + presence +
         shapeLoss(output.final, at::where(silent, owners_, spokenFor), at::where(silent, weights_ / 2, 1));
}

}  // namespace inkcad
