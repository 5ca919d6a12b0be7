#include "ml/training/learning/optimiser.h"

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros_like.h>

namespace inkcad {
namespace {

constexpr double kMomentum = 0.93;
constexpr double kVarianceMemory = 0.99;
constexpr double kWeightDecay = 0.02;
constexpr double kAverageSteps = 300;

bool isWideMatrix(const Tensor& weight) {
  return weight.dim() == 2 && std::min(weight.size(0), weight.size(1)) >= 32;
}

/// The nearest matrix with singular values of about 1, by a quintic Newton-Schulz iteration.
Tensor orthogonalised(const Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  Tensor x = matrix / (matrix.norm() + 1e-12);
  for (int iteration = 0; iteration < 5; ++iteration) {
    const Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
  }
  return x;
}

}  // namespace

Optimiser::Optimiser(Tensors weights) : weights_(std::move(weights)) {
  for (const auto& [name, weight] : weights_) {
    momentum_[name] = at::zeros_like(weight);
    if (!isWideMatrix(weight)) variance_[name] = at::zeros_like(weight);
    average_[name] = weight.clone();
    weight.requires_grad_();
  }
}

void Optimiser::update(std::span<const Gradients> batches, double learningRate, int64_t step) {
  std::vector<std::pair<std::string, Tensor>> sums;
  std::vector<Tensor> norms;
  for (const auto& [name, weight] : weights_) {
    Tensor sum = at::zeros_like(weight);
    for (const Gradients& batch : batches) sum += batch[sums.size()];
    norms.push_back(sum.norm());
    sums.emplace_back(name, std::move(sum));
  }
  const auto size = at::stack(norms).norm().item<double>();
  if (!std::isfinite(size)) return;
  at::parallel_for(0, std::ssize(sums), 1, [&](int64_t begin, int64_t end) {
    // Only directions matter to either method, so one odd step is not allowed to outweigh the others.
    for (int64_t i = begin; i < end; ++i) {
      move(sums[i].first, sums[i].second.div_(size + 1e-12), learningRate, static_cast<double>(step));
    }
  });
}

void Optimiser::move(const std::string& name, const Tensor& gradient, double learningRate,
                     double step) const {
  const at::NoGradGuard noGradients;
  const Tensor& weight = weights_.at(name);
  const Tensor& momentum = momentum_.at(name);
  momentum.lerp_(gradient, 1 - kMomentum);
  if (isWideMatrix(weight)) {
    // This scale gives the step the same size as Adam's, so that one rate serves both.
    const double scale = 0.2 * std::sqrt(std::max(weight.size(0), weight.size(1)));
    weight.mul_(1 - learningRate * kWeightDecay)
        .add_(orthogonalised(gradient.lerp(momentum, kMomentum)), -learningRate * scale);
  } else {
    const Tensor& variance = variance_.at(name);
    variance.lerp_(gradient.square(), 1 - kVarianceMemory);
    const Tensor spread = (variance / (1 - std::pow(kVarianceMemory, step))).sqrt_().add_(1e-8);
    weight.addcdiv_(momentum, spread, -learningRate / (1 - std::pow(kMomentum, step)));
  }
  average_.at(name).lerp_(weight, 1 / std::min(kAverageSteps, 1 + step / 10));
}

Tensors Optimiser::state() const {
  Tensors state;
  for (const auto& [prefix, tensors] : {std::pair{"weights.", &weights_},
                                        {"momentum.", &momentum_},
                                        {"variance.", &variance_},
                                        {"average.", &average_}}) {
    for (const auto& [name, tensor] : *tensors) state[prefix + name] = tensor;
  }
  return state;
}

}  // namespace inkcad
