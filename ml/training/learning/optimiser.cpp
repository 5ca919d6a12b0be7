#include "ml/training/learning/optimiser.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/baddbmm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros_like.h>

#include <numeric>

namespace inkcad {
namespace {

constexpr double kMomentum = 0.93;
constexpr double kVarianceMemory = 0.99;
constexpr double kWeightDecay = 0.02;
constexpr double kAverageSteps = 300;

bool isWideMatrix(const Tensor& weight) {
  return weight.dim() == 2 && std::min(weight.size(0), weight.size(1)) >= 32;
}

/// The nearest matrices with singular values of about 1, by a quintic Newton-Schulz iteration.
Tensor orthogonalised(const Tensor& matrices) {
  if (matrices.size(1) > matrices.size(2)) return orthogonalised(matrices.mT()).mT();
  Tensor x = matrices / (matrices.norm(2, {1, 2}, true) + 1e-12);
  for (int iteration = 0; iteration < 5; ++iteration) {
    const Tensor gram = x.bmm(x.mT());
    x = at::baddbmm(x, at::baddbmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return x;
}

}  // namespace

Optimiser::Optimiser(Tensors weights) : weights_(std::move(weights)), order_(weights_.size()) {
  const std::vector<std::pair<std::string, Tensor>> listed(weights_.begin(), weights_.end());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, std::greater{}, [&](size_t i) {
    return isWideMatrix(listed[i].second) ? listed[i].second.sizes().vec() : std::vector<int64_t>{};
  });
  std::vector<Tensor> parts;
  int64_t offset = 0;
  for (const size_t i : order_) {
    const auto& [name, weight] = listed[i];
    if (isWideMatrix(weight)) {
      if (stacks_.empty() || stacks_.back().shape[1] != weight.size(0) ||
          stacks_.back().shape[2] != weight.size(1)) {
        stacks_.push_back({offset, {0, weight.size(0), weight.size(1)}});
      }
      ++stacks_.back().shape[0];
      matrixValues_ += weight.numel();
    }
    offsets_[name] = offset;
    offset += weight.numel();
    parts.push_back(weight.flatten());
  }
  values_ = at::cat(parts);
  momentum_ = at::zeros_like(values_);
  variance_ = at::zeros_like(values_);
  mean_ = values_.clone();
  average_ = named(mean_);
  for (const auto& [name, view] : named(values_)) {
    weights_.at(name).set_data(view);
    weights_.at(name).requires_grad_();
  }
}

Tensors Optimiser::named(const Tensor& flat) const {
  Tensors views;
  for (const auto& [name, weight] : weights_) {
    views[name] = flat.narrow(0, offsets_.at(name), weight.numel()).view(weight.sizes());
  }
  return views;
}

void Optimiser::update(std::span<const Gradients> batches, double learningRate, int64_t step) {
  const at::NoGradGuard noGradients;
  Tensor gradient = at::zeros_like(values_);
  for (const Gradients& batch : batches) {
    std::vector<Tensor> parts;
    for (const size_t i : order_) parts.push_back(batch[i].flatten());
    gradient += at::cat(parts);
  }
  // Only directions matter to either method, so one odd step is not allowed to outweigh the others.
  gradient = (gradient / (gradient.norm() + 1e-12)).nan_to_num(0, 0, 0);
  momentum_.lerp_(gradient, 1 - kMomentum);

  const Tensor ahead = gradient.lerp(momentum_, kMomentum);
  values_.narrow(0, 0, matrixValues_).mul_(1 - learningRate * kWeightDecay);
  for (const Stack& stack : stacks_) {
    // This scale gives the step the same size as Adam's, so that one rate serves both.
    const double scale = 0.2 * std::sqrt(std::max(stack.shape[1], stack.shape[2]));
    stack.in(values_).add_(orthogonalised(stack.in(ahead)), -learningRate * scale);
  }

  const auto steps = static_cast<double>(step);
  const auto rest = [&](const Tensor& flat) { return flat.slice(0, matrixValues_); };
  const Tensor variance = rest(variance_).lerp_(rest(gradient).square(), 1 - kVarianceMemory);
  const Tensor spread = (variance / (1 - std::pow(kVarianceMemory, steps))).sqrt_().add_(1e-8);
  rest(values_).addcdiv_(rest(momentum_), spread, -learningRate / (1 - std::pow(kMomentum, steps)));
  mean_.lerp_(values_, 1 / std::min(kAverageSteps, 1 + steps / 10));
}

Tensors Optimiser::state() const {
  Tensors state = {{"momentum", momentum_}, {"variance", variance_.slice(0, matrixValues_)}};
  for (const auto& [name, weight] : weights_) {
    state["weights." + name] = weight;
    state["average." + name] = average_.at(name);
  }
  return state;
}

}  // namespace inkcad
