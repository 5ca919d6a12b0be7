#include "ml/network/primitive_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>

#include <ATen/ops/complex.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

namespace inkcad {
namespace {

constexpr int64_t kHeadWidth = 32;
constexpr int64_t kWaves = kHeadWidth / 2;
constexpr int64_t kQueryFeatures = kShapeClasses + kShapeParameters + 5;

/// Of plane waves: four directions at each of four wavelengths.
Tensor waveVectors() {
  std::vector<float> values;
  for (int wave = 0; wave < kWaves; ++wave) {
    const int octave = wave / 4;
    const Vec2 k = heading(kPi / 4 * wave + kPi / 8 * octave) * (0.5 * std::pow(2.4, octave));
    values.insert(values.end(), {static_cast<float>(k.x), static_cast<float>(k.y)});
  }
  return at::tensor(values).view({kWaves, 2}).t().contiguous();
}

/// Each head starts out looking as far as its slope lets it. The rows are for anchors in the encoder, and
/// for key points and anchors in the decoder.
Tensor slopesOf(int64_t heads) {
  const std::vector<float> slopes{6, 3, 1, 0, 0.4F, 8, 3, 0, 0, 1, 0, 0, 3, 0, 0};
  return at::tensor(slopes).view({3, 1, -1, 1, 1}).narrow(2, 0, heads).neg();
}

/// [batch, 1, tokens, tokens]. Written out, which for two dimensions is far faster than `cdist`.
Tensor distancesAmong(const Tensor& points) {
  const Tensor coordinates = points.transpose(1, 2).contiguous();
  const Tensor squares = (coordinates.unsqueeze(2) - coordinates.unsqueeze(3)).square_();
  return (squares.narrow(1, 0, 1) + squares.narrow(1, 1, 1)).sqrt_();
}

}  // namespace

PrimitiveNetwork::Heads::Heads(const Scope& scope, int64_t width)
    : norm(scope / "norm", width),
      type(scope / "type", width, width / 2, kShapeClasses + 1, 0.1),
      flag(scope / "flag", width, 1, 0.1),
      parameters(scope / "parameters", width, width, kShapeParameters, 0.1) {}

PrimitiveNetwork::Prediction PrimitiveNetwork::Heads::operator()(const Tensor& tokens) const {
  const Tensor normed = norm(tokens);
  return {type(normed).to(at::kFloat), flag(normed).squeeze(-1).to(at::kFloat),
          parameters(normed).to(at::kFloat)};
}

PrimitiveNetwork::PrimitiveNetwork(at::Device device, const Form& form)
    : device_(device),
      form_(form),
      width_(form.heads * kHeadWidth),
      waveVectors_(waveVectors().to(device)),
      slopes_(slopesOf(form.heads).to(device)),
      scope_(weights_, device),
      patchEmbedding_(scope_ / "patch", form.channels * kPatchSize * kPatchSize, 160, width_, 2),
      placeEmbedding_(scope_ / "place", 2 + 2 * kWaves, width_, 0.4),
      draftHeads_(scope_ / "draft", width_),
      queryEmbedding_(scope_ / "query", kQueryFeatures, width_ / 2, width_),
      finalHeads_(scope_ / "final", width_) {
  for (int i = 0; i < form.encoderBlocks; ++i) {
    encoder_.emplace_back(scope_ / "encoder" / std::to_string(i), width_, form.hidden, form.heads);
  }
  for (int i = 0; i < form.decoderBlocks; ++i) {
    decoder_.emplace_back(scope_ / "decoder" / std::to_string(i), width_, form.hidden, form.heads);
  }
}

PrimitiveNetwork::Input PrimitiveNetwork::collate(std::span<const Patches* const> batch) const {
  int64_t tokens = 0;
  for (const Patches* patches : batch) tokens = std::max(tokens, std::ssize(patches->anchors));
  const int64_t count = std::ssize(batch);
  const int64_t values = form_.channels * kPatchSize * kPatchSize;
  const Input input{at::zeros({count, tokens, values}), at::zeros({count, tokens, 2}),
                    at::zeros({count, tokens})};
  auto places = input.places.accessor<float, 3>();
  auto present = input.present.accessor<float, 2>();
  for (int64_t item = 0; item < count; ++item) {
    const Patches& patches = *batch[static_cast<size_t>(item)];
    float* to = input.patches.data_ptr<float>() + item * tokens * values;
    if (form_.channels == kChannelCount) {
      std::ranges::copy(patches.values, to);
    } else {
      for (size_t pixel = 0; pixel < patches.values.size(); pixel += kChannelCount) {
        to = std::copy_n(&patches.values[pixel], form_.channels, to);
      }
    }
    int64_t token = 0;
    for (const Vec2 anchor : patches.anchors) {
      places[item][token][0] = static_cast<float>((anchor.x - kRasterSize / 2.0) / kParameterUnit);
      places[item][token][1] = static_cast<float>((anchor.y - kRasterSize / 2.0) / kParameterUnit);
      present[item][token++] = 1;
    }
  }
  return {sentTo(device_, input.patches), input.places.to(device_), input.present.to(device_)};
}

PrimitiveNetwork::Output PrimitiveNetwork::operator()(const Input& input) const {
  // Written without a matrix product, which mixed precision would round.
  const Tensor phases = (input.places.unsqueeze(-1) * waveVectors_).sum(-2);
  const Tensor cosines = phases.cos();
  const Tensor sines = phases.sin();
  const Tensor rotation = at::complex(cosines, sines).unsqueeze(2);
  const Tensor padding = paddingBias(input.present);

  Tensor tokens = patchEmbedding_(input.patches.to(at::kFloat)).to(at::kFloat) +
                  placeEmbedding_(at::cat({input.places * 2, cosines, sines}, -1));
  const Tensor apart = distancesAmong(input.places);
  const Tensor nearby = padding.addcmul(apart, slopes_[0]);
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
  const Tensor alike = padding.addcmul(distancesAmong(keys), slopes_[1]).addcmul(apart, slopes_[2]);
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
