#include "ml/recognise/networks.h"

#include <ATen/ops/from_blob.h>

#include "ml/network/constraint_network.h"
#include "ml/network/inference.h"
#include "ml/network/primitive_network.h"
#include "ml/network/stroke_network.h"
#include "ml/strokes/run_odds.h"
#include "ml/strokes/stroke_features.h"
#include "ml/writing/writing_networks.h"

namespace inkcad {

struct Networks::Pair {
  StrokeNetwork stroke;
  PrimitiveNetwork primitive;
  ConstraintNetwork constraint;
};

Networks::Networks(const std::filesystem::path& folder) {
  useOneThread();
  pair_ = std::make_unique<const Pair>();
  loadWeights(folder / "primitive.safetensors", pair_->primitive.weights());
  loadWeights(folder / "constraint.safetensors", pair_->constraint.weights());
  loadWeights(folder / "stroke.safetensors", pair_->stroke.weights());
  writing_ = std::make_unique<const WritingNetworks>(folder);
}

Networks::~Networks() = default;

std::vector<Guess> Networks::guess(const Patches& patches) const {
  if (patches.size() == 0) return {};
  const InferenceScope inference;
  const std::array batch{&patches};
  return PrimitiveNetwork::guessesOf(pair_->primitive(batch).final, batch).front();
}

std::vector<Guess> Networks::guess(const std::vector<Stroke>& strokes, const Window& window) const {
  return guess(patchesOf(rasterise(strokes, window)));
}

std::vector<float> Networks::readAlong(const Stroke& stroke, const Stroke& samples) const {
  constexpr int64_t kStride = StrokeNetwork::kStride;
  const int64_t padded = (std::ssize(samples) + kStride - 1) / kStride * kStride;
  std::vector<float> features = featuresOf(stroke, samples);
  features.resize(padded * kStrokeFeatures);
  const InferenceScope inference;
  const Tensor columns = pair_->stroke(at::from_blob(features.data(), {1, padded, kStrokeFeatures}));
  return {columns.const_data_ptr<float>(),
          columns.const_data_ptr<float>() + samples.size() * run_columns::kCount};
}

std::vector<float> Networks::judge(const Scene& scene, std::span<const Candidate> candidates) const {
  if (candidates.empty()) return {};
  const SceneFeatures features = featuresOf(scene, candidates);
  const InferenceScope inference;
  return valuesOf(pair_->constraint(std::array{&features}));
}

}  // namespace inkcad
