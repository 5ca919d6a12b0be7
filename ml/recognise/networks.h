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
  ~Networks();

  /// One guess for each patch.
  std::vector<Guess> guess(const Patches& patches) const;

  /// For each candidate, the log-odds that it holds.
  std::vector<float> judge(const SceneFeatures& scene) const;

 private:
  struct Pair;
  std::unique_ptr<const Pair> pair_;
};

}  // namespace inkcad
