#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "core/geometry/vec2.h"

namespace inkcad {

/// SplitMix64 with its own distributions: the standard ones differ between libraries, and a seed
/// must give the same drawings everywhere.
class Random {
 public:
  /// Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
    state_ = next() ^ stream;
    state_ = next();
  }

  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double logUniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  double angle() { return uniform(0, kTau); }
  bool chance(double probability) { return uniform() < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }
  size_t index(size_t count) { return next() % count; }

  /// Both limits included.
  int integer(int low, int high) {
    return low + static_cast<int>(index(static_cast<size_t>(high - low) + 1));
  }

  double normal(double deviation) {
    const double size = std::sqrt(-2 * std::log(1 - uniform()));
    return deviation * size * std::cos(angle());
  }

  Vec2 offset(double deviation) { return {normal(deviation), normal(deviation)}; }

  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return *(choices.begin() + index(choices.size()));
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
  }

 private:
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace inkcad
