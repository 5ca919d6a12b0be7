#pragma once

#include <array>
#include <cmath>

namespace inkcad {

/// A number with its exact derivatives by `N` variables, carried along by the chain rule.
template <size_t N>
struct Dual {
  double value = 0;
  std::array<double, N> slopes{};

  Dual() = default;
  explicit Dual(double constant) : value(constant) {}

  /// f(a, b), given f's value and its two partial derivatives.
  static Dual chain(double result, double byA, const Dual& a, double byB, const Dual& b) {
    Dual out(result);
    for (size_t i = 0; i < N; ++i) out.slopes[i] = byA * a.slopes[i] + byB * b.slopes[i];
    return out;
  }

  friend Dual operator+(const Dual& a, const Dual& b) { return chain(a.value + b.value, 1, a, 1, b); }
  friend Dual operator-(const Dual& a, const Dual& b) { return chain(a.value - b.value, 1, a, -1, b); }
  friend Dual operator-(const Dual& a) { return chain(-a.value, -1, a, 0, a); }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return chain(a.value * b.value, b.value, a, a.value, b);
  }

  friend Dual operator/(const Dual& a, const Dual& b) {
    const double ratio = a.value / b.value;
    return chain(ratio, 1 / b.value, a, -ratio / b.value, b);
  }

  friend Dual abs(const Dual& a) { return a.value < 0 ? -a : a; }

  /// The slope at 0 is taken as 0, which keeps the distance between two equal points finite.
  friend Dual sqrt(const Dual& a) {
    const double root = std::sqrt(a.value);
    return chain(root, root > 0 ? 0.5 / root : 0, a, 0, a);
  }

  friend Dual sin(const Dual& a) { return chain(std::sin(a.value), std::cos(a.value), a, 0, a); }
  friend Dual cos(const Dual& a) { return chain(std::cos(a.value), -std::sin(a.value), a, 0, a); }

  friend Dual atan2(const Dual& y, const Dual& x) {
    const double squared = x.value * x.value + y.value * y.value;
    return chain(std::atan2(y.value, x.value), x.value / squared, y, -y.value / squared, x);
  }
};

}  // namespace inkcad
