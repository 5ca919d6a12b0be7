#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/tensor.h>

#include "ml/network/constraint_network.h"
#include "ml/training/constraints/constraint_examples.h"
#include "ml/training/learning/task.h"

namespace inkcad {
namespace {

using Examples = std::vector<ConstraintExample>;

constexpr double kCandidatesInBatch = 1500;

Tensor column(const Examples& group, std::vector<float> ConstraintExample::* member, at::Device device) {
  std::vector<float> values;
  for (const ConstraintExample& example : group) {
    std::ranges::copy(example.*member, std::back_inserter(values));
  }
  return at::tensor(values).to(device);
}

class ConstraintTask : public Task {
 public:
  explicit ConstraintTask(at::Device device) : network_(device) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return collatedBatches(examples(source, seed, drawings, batchScale), [this](const Examples& group) {
      const auto input = network_.collate(inputsOf(group, &ConstraintExample::features));
      const Tensor holds = column(group, &ConstraintExample::holds, input.present.device());
      const Tensor weights = column(group, &ConstraintExample::weights, holds.device());
      return [=, this] {
        return at::binary_cross_entropy_with_logits(network_(input), holds, weights, {}, at::Reduction::Sum) /
               kCandidatesInBatch;
      };
    });
  }

  Figures validate(const FigureSource& source, size_t drawings) const override {
    double right = 0;
    double proposed = 0;
    double holding = 0;
    for (const Examples& group : examples(source, kValidationSeed, drawings, 1)) {
      const Tensor sure = (predict(group) > 0).cpu();
      const Tensor holds = column(group, &ConstraintExample::holds, at::kCPU);
      right += (sure * holds).sum().item<double>();
      proposed += sure.sum().item<double>();
      holding += holds.sum().item<double>();
    }
    return {{"f1", 200 * right / (proposed + holding)},
            {"precision", 100 * right / std::max(proposed, 1.0)},
            {"recall", 100 * right / holding}};
  }

 private:
  static std::vector<Examples> examples(const FigureSource& source, std::uint64_t seed, size_t drawings,
                                        double batchScale) {
    return groupedExamples<ConstraintExample>(
        seed, drawings, kCandidatesInBatch * batchScale,
        [&](Random& random) { return constraintExamples(source.sample(random), random); },
        [](const ConstraintExample& example) {
          return example.holds.size() + 2 * example.features.primitiveCount();
        });
  }

  Tensor predict(const Examples& group) const {
    return network_(inputsOf(group, &ConstraintExample::features));
  }

  ConstraintNetwork network_;
};

}  // namespace

std::unique_ptr<Task> makeConstraintTask(at::Device device) {
  return std::make_unique<ConstraintTask>(device);
}

}  // namespace inkcad
