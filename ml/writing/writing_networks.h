#pragma once

#include <filesystem>
#include <memory>

#include "ml/writing/text_raster.h"
#include "ml/writing/tokens.h"

namespace inkcad {

/// What a layout network says, as logits.
struct LayoutOdds {
  size_t count = 0;
  std::vector<float> tokens;
  std::vector<float> pairs;

  std::span<const float> of(size_t token) const {
    return std::span(tokens).subspan(token * (tokens.size() / count), tokens.size() / count);
  }
  float of(size_t from, size_t to, size_t output) const {
    return pairs[(from * count + to) * (pairs.size() / (count * count)) + output];
  }
};

/// The chances that these logits stand for.
std::vector<double> softmax(std::span<const float> logits);

/// The three networks that read written sizes, behind a header that needs no LibTorch.
class WritingNetworks {
 public:
  /// Reads `role`, `text` and `target.safetensors`, or throws an `Error`.
  explicit WritingNetworks(const std::filesystem::path& folder);
  ~WritingNetworks();

  LayoutOdds roles(const Tokens& strokes) const;
  LayoutOdds targets(const Tokens& scene) const;

  /// For each frame in turn, the chance of each character of the alphabet.
  std::vector<float> characters(const TextRaster& line) const;

 private:
  struct Three;
  std::unique_ptr<const Three> three_;
};

}  // namespace inkcad
