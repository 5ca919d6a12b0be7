#pragma once

#include <filesystem>
#include <memory>

#include "ml/network/guess.h"
#include "ml/raster/patches.h"
#include "ml/relations/features.h"

namespace inkcad {

class WritingNetworks;

/// The trained networks, behind a header that needs no LibTorch. Safe to share between threads.
class Networks {
 public:
  /// Reads the `.safetensors` files in the folder, or throws an `Error`.
  explicit Networks(const std::filesystem::path& folder);
  virtual ~Networks();

  /// One guess for each patch.
  std::vector<Guess> guess(const Patches& patches) const;

  std::vector<Guess> guess(const std::vector<Stroke>& strokes, const Window& window) const;

  /// The stroke network's columns for each of a stroke's even samples.
  std::vector<float> readAlong(const Stroke& stroke, const Stroke& samples) const;

  /// For each candidate, the log-odds that it holds. Virtual so that the ablation can use plain rules.
  virtual std::vector<float> judge(const Scene& scene, std::span<const Candidate> candidates) const;

  const WritingNetworks& writing() const { return *writing_; }

 private:
  struct Pair;
  std::unique_ptr<const Pair> pair_;
  std::unique_ptr<const WritingNetworks> writing_;
};

}  // namespace inkcad
