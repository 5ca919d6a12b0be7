#include "ml/network/primitive_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>

#include <ATen/ops/complex.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kWidth = 128;
constexpr int64_t kHidden = 320;
constexpr int64_t kHeads = 4;
constexpr int kEncoderBlocks = 4;
constexpr int kDecoderBlocks = 2;
constexpr int64_t kWaves = kWidth / kHeads / 2;
constexpr int64_t kQueryFeatures = kShapeClasses + kShapeParameters + 5;

struct Input {
  Tensor patches;
  Tensor places;  ///< Anchors from the raster's middle, in parameter units.
  Tensor present;
};

Input padded(std::span<const Patches* const> batch, at::Device device) {
  int64_t tokens = 0;
  for (const Patches* patches : batch) tokens = std::max(tokens, std::ssize(patches->anchors));
  const int64_t count = std::ssize(batch);
  const Input input{at::zeros({count, tokens, kPatchValues}), at::zeros({count, tokens, 2}),
                    at::zeros({count, tokens})};
  auto places = input.places.accessor<float, 3>();
  auto present = input.present.accessor<float, 2>();
  for (int64_t item = 0; item < count; ++item) {
    const Patches& patches = *batch[static_cast<size_t>(item)];
    std::ranges::copy(patches.values, input.patches.data_ptr<float>() + item * tokens * kPatchValues);
    int64_t token = 0;
    for (const Vec2 anchor : patches.anchors) {
      places[item][token][0] = static_cast<float>((anchor.x - kRasterSize / 2.0) / kParameterUnit);
      places[item][token][1] = static_cast<float>((anchor.y - kRasterSize / 2.0) / kParameterUnit);
      present[item][token++] = 1;
    }
  }
  return {input.patches.to(device), input.places.to(device), input.present.to(device)};
}

/// The phases of plane waves at each place: four directions at each of four wavelengths.
Tensor phasesAt(const Tensor& places) {
  static const Tensor kWaveVectors = [] {
    std::vector<float> values;
    for (int wave = 0; wave < kWaves; ++wave) {
      const int octave = wave / 4;
      const Vec2 k = heading(kPi / 4 * wave + kPi / 8 * octave) * (0.5 * std::pow(2.4, octave));
      values.insert(values.end(), {static_cast<float>(k.x), static_cast<float>(k.y)});
    }
    return at::tensor(values).view({kWaves, 2}).t().contiguous();
  }();
  // Written without a matrix product, which mixed precision would round.
  return (places.unsqueeze(-1) * kWaveVectors.to(places.device())).sum(-2);
}

/// [batch, 1, tokens, tokens]. Written out, which for two dimensions is far faster than `cdist`.
Tensor distancesAmong(const Tensor& points) {
  const Tensor coordinates = points.transpose(1, 2).contiguous();
  const Tensor squares = (coordinates.unsqueeze(2) - coordinates.unsqueeze(3)).square_();
  return (squares.narrow(1, 0, 1) + squares.narrow(1, 1, 1)).sqrt_();
}

/// Added to a bias: each head starts out looking as far as its slope lets it.
Tensor withNearness(const Tensor& bias, const Tensor& distances, std::initializer_list<float> slopes) {
  return bias.addcmul(distances, at::tensor(std::vector(slopes)).to(bias.device()).view({1, -1, 1, 1}), -1);
}

}  // namespace

PrimitiveNetwork::Heads::Heads(const Scope& scope)
    : norm(scope / "norm", kWidth),
      type(scope / "type", kWidth, kWidth / 2, kShapeClasses + 1, 0.1),
      flag(scope / "flag", kWidth, 1, 0.1),
      parameters(scope / "parameters", kWidth, kWidth, kShapeParameters, 0.1) {}

PrimitiveNetwork::Prediction PrimitiveNetwork::Heads::operator()(const Tensor& tokens) const {
  const Tensor normed = norm(tokens);
  return {type(normed).to(at::kFloat), flag(normed).squeeze(-1).to(at::kFloat),
          parameters(normed).to(at::kFloat)};
}

PrimitiveNetwork::PrimitiveNetwork(at::Device device)
    : device_(device),
      scope_(weights_, device),
      patchEmbedding_(scope_ / "patch", kPatchValues, 160, kWidth, 2),
      placeEmbedding_(scope_ / "place", 2 + 2 * kWaves, kWidth, 0.4),
      draftHeads_(scope_ / "draft"),
      queryEmbedding_(scope_ / "query", kQueryFeatures, kWidth / 2, kWidth),
      finalHeads_(scope_ / "final") {
  for (int i = 0; i < kEncoderBlocks; ++i) {
    encoder_.emplace_back(scope_ / "encoder" / std::to_string(i), kWidth, kHidden, kHeads);
  }
  for (int i = 0; i < kDecoderBlocks; ++i) {
    decoder_.emplace_back(scope_ / "decoder" / std::to_string(i), kWidth, kHidden, kHeads);
  }
}

PrimitiveNetwork::Output PrimitiveNetwork::operator()(std::span<const Patches* const> batch) const {
  const Input input = padded(batch, device_);
  const Tensor phases = phasesAt(input.places);
  const Tensor cosines = phases.cos();
  const Tensor sines = phases.sin();
  const Tensor rotation = at::complex(cosines, sines).unsqueeze(2);
  const Tensor padding = paddingBias(input.present);

  Tensor tokens = patchEmbedding_(input.patches).to(at::kFloat) +
                  placeEmbedding_(at::cat({input.places * 2, cosines, sines}, -1));
  const Tensor apart = distancesAmong(input.places);
  const Tensor nearby = withNearness(padding, apart, {6, 3, 1, 0});
  for (const Block& block : encoder_) tokens = block(tokens, nearby, rotation);
  const Prediction draft = draftHeads_(tokens);

  // Queries that guess the same primitive attend to each other, and so agree on who speaks for it.
  const Tensor classes = draft.type.detach().narrow(-1, 0, kShapeClasses).softmax(-1);
  const Tensor guessed = draft.parameters.detach();
  Tensor circleTop = guessed.narrow(-1, 6, 2).clone();
  circleTop.select(-1, 1).add_(guessed.select(-1, 8));
  const Tensor toKey =
      guessed.narrow(-1, 0, 2).lerp(circleTop, classes.narrow(-1, static_cast<int>(Kind::Circle), 1));
  const Tensor keys = input.places + toKey;
  const Tensor nearKey = (toKey.norm(2, -1, true) * -4).exp() * 3;
  tokens = tokens + queryEmbedding_(at::cat({classes, guessed, keys, (toKey * 4).tanh(), nearKey}, -1));
  const Tensor alike =
      withNearness(withNearness(padding, distancesAmong(keys), {8, 3, 0, 0}), apart, {0, 0, 3, 0});
  for (const Block& block : decoder_) tokens = block(tokens, alike, rotation);

  Prediction refined = finalHeads_(tokens);
  refined.parameters = refined.parameters + guessed;
  return {draft, refined};
}

std::vector<std::vector<Guess>> PrimitiveNetwork::guessesOf(const Prediction& prediction,
                                                            std::span<const Patches* const> batch) {
  const Tensor type = prediction.type.detach();
  const Tensor table = at::cat({(-type.narrow(-1, kNothingClass, 1)).sigmoid(),
                                prediction.flag.detach().sigmoid().unsqueeze(-1),
                                type.narrow(-1, 0, kKindCount).softmax(-1), prediction.parameters.detach()},
                               -1)
                           .cpu();
  const auto rows = table.accessor<float, 3>();
  std::vector<std::vector<Guess>> guesses(batch.size());
  for (size_t item = 0; item < batch.size(); ++item) {
    for (const Vec2 anchor : batch[item]->anchors) {
      const float* row = rows[static_cast<int64_t>(item)][std::ssize(guesses[item])].data();
      Guess& guess =
          guesses[item].emplace_back(Guess{.anchor = anchor, .presence = row[0], .construction = row[1]});
      std::copy_n(row + 2, kKindCount, guess.kinds.begin());
      std::copy_n(row + 2 + kKindCount, kShapeParameters, guess.parameters.begin());
    }
  }
  return guesses;
}

}  // namespace inkcad
