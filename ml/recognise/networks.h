#pragma once

#include <filesystem>
#include <memory>

#include "ml/network/guess.h"
#include "ml/raster/patches.h"
#include "ml/relations/features.h"

namespace inkcad {

/// The two trained networks, behind a header that needs no LibTorch. Safe to share between threads.
class Networks {
 public:
  /// Reads `primitive.safetensors` and `constraint.safetensors`, or throws an `Error`.
  explicit Networks(const std::filesystem::path& folder);
  virtual ~Networks();

  /// One guess for each patch.
  std::vector<Guess> guess(const Patches& patches) const;

  // These two are virtual so that the ablation can put plain rules in a network's place.
  virtual std::vector<Guess> guess(const std::vector<Stroke>& strokes, const Window& window) const;

  /// For each candidate, the log-odds that it holds.
  virtual std::vector<float> judge(const Scene& scene, std::span<const Candidate> candidates) const;

 private:
  struct Pair;
  std::unique_ptr<const Pair> pair_;
};

}  // namespace inkcad
