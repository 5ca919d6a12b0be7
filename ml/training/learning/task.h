#pragma once

#include <ATen/Parallel.h>

#include <memory>

#include "ml/network/tensor_file.h"
#include "ml/training/generator/figure_source.h"
#include "ml/training/hand/hand.h"

namespace inkcad {

/// Named percentages, in the order to show them.
using Figures = std::vector<std::pair<std::string, double>>;

/// What the trainer needs to know of a network and its data.
class Task {
 public:
  /// Runs the network on some examples and gives their loss.
  struct Batch {
    std::function<Tensor()> loss;
    size_t examples = 0;
  };

  virtual ~Task() = default;
  virtual const Tensors& weights() const = 0;

  /// Fresh examples from `drawings` drawings, which depend on nothing but the seed. For a GPU this runs on
  /// several threads at once, so all that can be done ahead of the loss is best done here.
  virtual std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                                     double batchScale) const = 0;

  virtual Figures validate(const FigureSource& source, size_t drawings) const = 0;
};

std::unique_ptr<Task> makePrimitiveTask(at::Device device, std::vector<HandDrawing> realStrokes);
std::unique_ptr<Task> makePictureTask(at::Device device);
std::unique_ptr<Task> makeConstraintTask(at::Device device);
std::unique_ptr<Task> makePaperPrimitiveTask(at::Device device);
std::unique_ptr<Task> makePaperConstraintTask(at::Device device);

/// Training uses this seed only when it is told to overfit.
inline constexpr std::uint64_t kValidationSeed = ~std::uint64_t{0};

/// Makes examples on every thread, and groups those of like size so that little is padding.
/// `make` turns a `Random` into a list of examples; each group's sizes add up to about `budget`.
template <class Example, class Make, class Size>
std::vector<std::vector<Example>> groupedExamples(std::uint64_t seed, size_t drawings, double budget,
                                                  const Make& make, const Size& sizeOf) {
  std::vector<std::vector<Example>> made(drawings);
  at::parallel_for(0, std::ssize(made), 8, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      Random random(seed, i);
      made[i] = make(random);
    }
  });
  std::vector<Example> all;
  for (auto& some : made) std::ranges::move(some, std::back_inserter(all));
  std::ranges::stable_sort(all, {}, sizeOf);

  std::vector<std::vector<Example>> groups;
  double used = budget;
  for (Example& example : all) {
    if (used >= budget) {
      groups.emplace_back();
      used = 0;
    }
    used += static_cast<double>(sizeOf(example));
    groups.back().push_back(std::move(example));
  }
  Random(seed, drawings).shuffle(groups);
  return groups;
}

template <class Example, class Loss>
std::vector<Task::Batch> batchesOf(std::vector<std::vector<Example>> groups, const Loss& loss) {
  std::vector<Task::Batch> batches;
  for (std::vector<Example>& group : groups) {
    const size_t count = group.size();
    batches.push_back({[loss, held = std::move(group)] { return loss(held); }, count});
  }
  return batches;
}

/// `collate` turns a group into tensors at once, and returns what works out their loss later.
template <class Example, class Collate>
std::vector<Task::Batch> collatedBatches(const std::vector<std::vector<Example>>& groups,
                                         const Collate& collate) {
  std::vector<Task::Batch> batches;
  for (const std::vector<Example>& group : groups) batches.push_back({collate(group), group.size()});
  return batches;
}

template <class Example, class Input>
std::vector<const Input*> inputsOf(const std::vector<Example>& group, Input Example::* member) {
  std::vector<const Input*> inputs;
  inputs.reserve(group.size());
  for (const Example& example : group) inputs.push_back(&(example.*member));
  return inputs;
}

}  // namespace inkcad
