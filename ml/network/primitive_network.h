#pragma once

#include <span>

#include "ml/network/guess.h"
#include "ml/network/layers.h"
#include "ml/raster/patches.h"

namespace inkcad {

/// A vision transformer over the raster's inked patches. Every token guesses its own primitive;
/// the guesses are the queries of a decoder, which refines them and picks one for each primitive.
class PrimitiveNetwork {
 public:
  /// Logits and parameters, each [batch, tokens, ...].
  struct Prediction {
    Tensor type;
    Tensor flag;
    Tensor parameters;
  };

  struct Output {
    Prediction draft;
    Prediction final;
  };

  struct Form {
    int64_t heads;  ///< Each is 32 wide.
    int64_t hidden;
    int encoderBlocks;
    int decoderBlocks;
    int64_t channels;  ///< The first so many of the raster's are read.
  };

  /// Small, because a person waits for it at each pen-up.
  static constexpr Form kForStrokes{4, 320, 4, 2, kChannelCount};
  static constexpr Form kForPictures{5, 384, 6, 3, 1};

  /// Rasters padded to one length, [batch, tokens, ...].
  struct Input {
    Tensor patches;
    Tensor places;  ///< Anchors from the raster's middle, in parameter units.
    Tensor present;
  };

  explicit PrimitiveNetwork(at::Device device = at::kCPU, const Form& form = kForStrokes);

  Input collate(std::span<const Patches* const> batch) const;
  Output operator()(const Input& input) const;
  Output operator()(std::span<const Patches* const> batch) const { return (*this)(collate(batch)); }
  const Tensors& weights() const { return weights_; }

  /// One guess for each patch of each raster.
  static std::vector<std::vector<Guess>> guessesOf(const Prediction& prediction,
                                                   std::span<const Patches* const> batch);

 private:
  struct Heads {
    Heads(const Scope& scope, int64_t width);
    Prediction operator()(const Tensor& tokens) const;

    Norm norm;
    Mlp type;
    Linear flag;
    Mlp parameters;
  };

  Tensors weights_;
  at::Device device_;
  Form form_;
  int64_t width_;
  Tensor waveVectors_;
  Tensor slopes_;  ///< How fast each head's attention falls off with three kinds of distance.
  Scope scope_;
  Mlp patchEmbedding_;
  Linear placeEmbedding_;
  std::vector<Block> encoder_;
  Heads draftHeads_;
  Mlp queryEmbedding_;
  std::vector<Block> decoder_;
  Heads finalHeads_;
};

}  // namespace inkcad
