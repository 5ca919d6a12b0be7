#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/shape.h"

namespace inkcad {

/// What the pen does from one joint to the next. The first five are those of `Kind`.
enum class RunKind : std::uint8_t {
  Line,
  Circle,
  Arc,
  Point,
  Spline,
  Hook,   ///< A flick at either end, which means nothing.
  Again,  ///< More of an earlier run's primitive, as when a loop starts mid-side or overruns.
};
inline constexpr int kRunKinds = 7;

/// Some consecutive samples of a stroke.
struct Run {
  RunKind kind = RunKind::Line;
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool operator==(const Run&) const = default;
};

/// The stroke network's columns for one sample. Together they give the chance of any list of runs, as a
/// product of what follows what and of where each run ends.
namespace run_columns {

/// The log-odds that a run which has come as far as a sample ends there are the product of that sample's key
/// and the query, for the run's kind, of its first sample. A query's last two numbers meet `elapsedTerms`.
inline constexpr int kKeySize = 8;
inline constexpr int kQuerySize = kKeySize + 2;
inline constexpr int kKey = 0;
inline constexpr int kQueries = kKey + kKeySize;

/// For each kind of run that ends here, the logits of the next one's kind. The first run follows a `Hook`.
inline constexpr int kNext = kQueries + kRunKinds * kQuerySize;

/// The logits of the kind of run that the sample is in. Only training uses them.
inline constexpr int kOwn = kNext + kRunKinds * kRunKinds;
inline constexpr int kCount = kOwn + kRunKinds;

inline std::array<float, 2> elapsedTerms(size_t samples) {
  const auto count = static_cast<float>(samples);
  return {8 / (count + 2), 40 / (count + 20)};
}

}  // namespace run_columns

/// What the stroke network says of a stroke.
class RunOdds {
 public:
  using Chances = std::array<double, kRunKinds>;

  /// `run_columns::kCount` numbers for each sample.
  explicit RunOdds(std::vector<float> columns) : columns_(std::move(columns)) {}

  size_t size() const { return columns_.size() / run_columns::kCount; }

  /// The chance that a run which has come this far ends here, so that `run.end` is the next one's first
  /// sample.
  double endChance(const Run& run) const;

  Chances nextChances(RunKind ended, size_t sample) const;

 private:
  std::vector<float> columns_;
};

}  // namespace inkcad
