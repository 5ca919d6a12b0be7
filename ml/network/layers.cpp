#include "ml/network/layers.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/full.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/view_as_complex.h>
#include <ATen/ops/view_as_real.h>

namespace inkcad {
namespace {

constexpr double kBranchGain = 0.3;  // Blocks start near the identity.

}  // namespace

Scope Scope::operator/(const std::string& name) const {
  Scope inner = *this;
  inner.prefix_ += name + ".";
  return inner;
}

Tensor Scope::matrix(const std::string& name, int64_t inputs, int64_t outputs, double gain) const {
  return add(name, at::randn({inputs, outputs}) * (gain / std::sqrt(inputs)));
}

Tensor Scope::filled(const std::string& name, at::IntArrayRef shape, double value) const {
  return add(name, at::full(shape, value, at::kFloat));
}

Tensor Scope::add(const std::string& name, const Tensor& values) const {
  return (*weights_)[prefix_ + name] = values.to(device_);
}

Linear::Linear(const Scope& scope, int64_t inputs, int64_t outputs, double gain)
    : weight_(scope.matrix("weight", inputs, outputs, gain)), bias_(scope.filled("bias", {outputs}, 0)) {}

Tensor Linear::operator()(const Tensor& x) const { return x.matmul(weight_).add_(bias_); }

Norm::Norm(const Scope& scope, int64_t width)
    : scale_(scope.filled("scale", {width}, 1)), shift_(scope.filled("shift", {width}, 0)) {}

Tensor Norm::operator()(const Tensor& x) const { return at::layer_norm(x, scale_.sizes(), scale_, shift_); }

Mlp::Mlp(const Scope& scope, int64_t inputs, int64_t hidden, int64_t outputs, double gain)
    : in_(scope / "in", inputs, hidden), out_(scope / "out", hidden, outputs, gain) {}

Tensor Mlp::operator()(const Tensor& x) const { return out_(in_(x).relu_()); }

Convolution::Convolution(const Scope& scope, int64_t inputs, int64_t outputs, const Form& form)
    : form_(form), bias_(scope.filled("bias", {outputs}, 0)) {
  const int64_t taps = inputs * form.kernel[0] * form.kernel[1];
  weight_ = scope.matrix("weight", outputs, taps, form.gain * std::sqrt(outputs) / std::sqrt(taps));
}

Tensor Convolution::operator()(const Tensor& x) const {
  const auto [height, width] = form_.kernel;
  const Extent padding{(height - 1) / 2 * form_.dilation[0], (width - 1) / 2 * form_.dilation[1]};
  return at::conv2d(x, weight_.view({weight_.size(0), height, width, -1}).permute({0, 3, 1, 2}), bias_,
                    form_.stride, padding, form_.dilation);
}

Attention::Attention(const Scope& scope, int64_t width, int64_t heads)
    : heads_(heads),
      norm_(scope / "attention_norm", width),
      query_(scope.matrix("query", width, width)),
      key_(scope.matrix("key", width, width)),
      value_(scope.matrix("value", width, width)),
      mix_(scope.matrix("mix", width, width, kBranchGain)) {}

Tensor Attention::operator()(const Tensor& x, const Tensor& bias, const Tensor& rotation,
                             const Tensor& memory) const {
  const auto byHead = [&](const Tensor& t) {
    return t.view({t.size(0), t.size(1), heads_, -1}).transpose(1, 2);
  };
  const auto placed = [&](const Tensor& t) {
    if (!rotation.defined()) return t;
    const Tensor pairs = at::view_as_complex(t.to(at::kFloat).view({x.size(0), x.size(1), heads_, -1, 2}));
    return at::view_as_real(pairs * rotation).to(t.scalar_type());
  };
  const Tensor normed = norm_(x);
  const Tensor& source = memory.defined() ? memory : normed;
  const Tensor attended = at::scaled_dot_product_attention(
      byHead(placed(normed.matmul(query_))), byHead(placed(source.matmul(key_))),
      byHead(source.matmul(value_)), bias.defined() ? std::optional(bias) : std::nullopt);
  return x + attended.transpose(1, 2).reshape(x.sizes()).matmul(mix_);
}

Block::Block(const Scope& scope, int64_t width, int64_t hidden, int64_t heads)
    : attention_(scope, width, heads),
      feedNorm_(scope / "feed_norm", width),
      expand_(scope.matrix("expand", width, hidden)),
      contract_(scope.matrix("contract", hidden, width, kBranchGain)) {}

Tensor Block::operator()(const Tensor& x, const Tensor& bias, const Tensor& rotation) const {
  const Tensor mixed = attention_(x, bias, rotation);
  return mixed + feedNorm_(mixed).matmul(expand_).relu_().matmul(contract_);
}

Tensor paddingBias(const Tensor& present) { return ((present - 1) * 1e4).unsqueeze(1).unsqueeze(1); }

}  // namespace inkcad
