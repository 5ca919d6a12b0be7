#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace inkcad::testing {

/// For what is judged by its slow cases, which a mean would hide.
class Timings {
 public:
  template <class Job>
  void time(const Job& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    times_.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }

  void report(benchmark::State& state, const std::string& prefix = "") {
    if (times_.empty()) return;
    std::ranges::sort(times_);
    state.counters[prefix + "median_ms"] = times_[times_.size() / 2];
    state.counters[prefix + "p95_ms"] = times_[times_.size() * 95 / 100];
  }

 private:
  std::vector<double> times_;
};

}  // namespace inkcad::testing
