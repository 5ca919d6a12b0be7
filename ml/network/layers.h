#pragma once

#include <array>
#include <numbers>

#include "ml/network/tensor_file.h"

namespace inkcad {

/// Makes weights and files them under dotted names.
class Scope {
 public:
  Scope(Tensors& weights, at::Device device) : weights_(&weights), device_(device) {}

  Scope operator/(const std::string& name) const;
  Tensor matrix(const std::string& name, int64_t inputs, int64_t outputs, double gain = 1) const;
  Tensor filled(const std::string& name, at::IntArrayRef shape, double value) const;

 private:
  Tensor add(const std::string& name, const Tensor& values) const;

  Tensors* weights_;
  at::Device device_;
  std::string prefix_;
};

class Linear {
 public:
  Linear(const Scope& scope, int64_t inputs, int64_t outputs, double gain = 1);
  Tensor operator()(const Tensor& x) const;

 private:
  Tensor weight_;
  Tensor bias_;
};

class Norm {
 public:
  Norm(const Scope& scope, int64_t width);
  Tensor operator()(const Tensor& x) const;

 private:
  Tensor scale_;
  Tensor shift_;
};

class Mlp {
 public:
  Mlp(const Scope& scope, int64_t inputs, int64_t hidden, int64_t outputs, double gain = 1);
  Tensor operator()(const Tensor& x) const;

 private:
  Linear in_;
  Linear out_;
};

/// Over [batch, channels, height, width], padded with zeros; a kernel 1 high makes it one-dimensional.
/// Fastest on tensors that are laid out with their channels last.
class Convolution {
 public:
  using Extent = std::array<int64_t, 2>;  ///< Height and width.

  struct Form {
    Extent kernel{3, 3};
    Extent stride{1, 1};
    Extent dilation{1, 1};
    double gain = std::numbers::sqrt2;  ///< Makes up for a ReLU.
  };

  Convolution(const Scope& scope, int64_t inputs, int64_t outputs, const Form& form);
  Tensor operator()(const Tensor& x) const;

 private:
  Form form_;
  Tensor weight_;  ///< A matrix, which is what the optimiser works on.
  Tensor bias_;
};

/// Pre-norm attention on [batch, tokens, width], added to its input.
class Attention {
 public:
  Attention(const Scope& scope, int64_t width, int64_t heads);

  /// `bias` is added to the scores. `rotation` holds rotary positions as complex numbers,
  /// [batch, tokens, 1, head width / 2]. The tokens attend to `memory`, or else to each other.
  /// Each of the three may be undefined.
  Tensor operator()(const Tensor& x, const Tensor& bias, const Tensor& rotation,
                    const Tensor& memory = {}) const;

 private:
  int64_t heads_;
  Norm norm_;
  // Bare matrices: the norms' shifts do a bias's work, and biases would cost a pass over memory each.
  Tensor query_;
  Tensor key_;
  Tensor value_;
  Tensor mix_;
};

/// Self-attention and a feed-forward layer.
class Block {
 public:
  Block(const Scope& scope, int64_t width, int64_t hidden, int64_t heads);
  Tensor operator()(const Tensor& x, const Tensor& bias, const Tensor& rotation = {}) const;

 private:
  Attention attention_;
  Norm feedNorm_;
  Tensor expand_;
  Tensor contract_;
};

/// Bulky input goes to a GPU in half precision, as the bus is what limits it.
inline Tensor sentTo(at::Device device, const Tensor& values) {
  return device.is_cpu() ? values : values.to(at::kHalf).to(device);
}

/// Attention bias that hides the padding: [batch, 1, 1, tokens] from `present`, [batch, tokens].
Tensor paddingBias(const Tensor& present);

}  // namespace inkcad
