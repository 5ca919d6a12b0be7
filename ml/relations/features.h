#pragma once

#include "ml/relations/candidates.h"

namespace inkcad {

inline constexpr int kPrimitiveFeatures = 28;
inline constexpr int kCandidateFeatures = kRelationCount + 23;
inline constexpr int kPointers = 3;

/// A scene as numbers that do not depend on where it lies or on its units.
struct SceneFeatures {
  std::vector<float> primitives;  ///< `kPrimitiveFeatures` each.
  std::vector<float> candidates;  ///< `kCandidateFeatures` each.

  /// `kPointers` for each candidate: `kPartCount` * the primitive's place + the part, or -1 for none.
  std::vector<int> pointers;

  size_t primitiveCount() const { return primitives.size() / kPrimitiveFeatures; }
  size_t candidateCount() const { return pointers.size() / kPointers; }
};

SceneFeatures featuresOf(const Scene& scene, std::span<const Candidate> candidates);

}  // namespace inkcad
