#include <ATen/TensorOperators.h>

#include "ml/network/primitive_network.h"
#include "ml/training/learning/matching.h"
#include "ml/training/learning/task.h"
#include "ml/training/primitives/picture_examples.h"
#include "ml/training/primitives/primitive_loss.h"
#include "ml/training/primitives/real_strokes.h"

namespace inkcad {
namespace {

using Examples = std::vector<PrimitiveExample>;

constexpr double kTokensInBatch = 700;
// Of drawings, in training.
constexpr double kRealStrokeShare = 0.2;
constexpr double kPictureShare = 0.5;

/// How many of the network's sure guesses have a true primitive of their kind, flag and place.
size_t rightGuesses(const std::vector<Primitive>& truth, const std::vector<Guess>& guesses) {
  std::vector<std::vector<double>> costs;
  for (const Primitive& primitive : truth) {
    const double tolerance = std::clamp(boundsOf(primitive.shape).longSide() / 4, 3.5, 9.0);
    std::vector<double>& row = costs.emplace_back();
    for (const Guess& guess : guesses) {
      const bool right = guess.kind() == kindOf(primitive.shape) &&
                         (guess.construction > 0.5) == primitive.construction &&
                         (isSpline(primitive.shape) ? distanceTo(primitive.shape, guess.anchor)
                                                    : shapeGap(guess.shape(), primitive.shape)) < tolerance;
      row.push_back(right ? -1 : 0);
    }
  }
  const std::vector<int> partners = cheapestMatching(costs);
  size_t right = 0;
  for (size_t i = 0; i < truth.size(); ++i) {
    if (partners[i] != kUnmatched && costs[i][static_cast<size_t>(partners[i])] < 0) ++right;
  }
  return right;
}

class PrimitiveTask : public Task {
 public:
  /// Turns a figure into examples, for training or for validation.
  using Maker = std::function<Examples(const Figure&, bool training, Random&)>;

  PrimitiveTask(at::Device device, const PrimitiveNetwork::Form& form, Maker make)
      : network_(device, form), make_(std::move(make)) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return collatedBatches(examples(source, seed, drawings, batchScale, true), [this](const Examples& group) {
      const auto input = network_.collate(inputsOf(group, &PrimitiveExample::patches));
      return [this, input, loss = PrimitiveLoss(group, input)] {
        return loss(network_(input)) / kTokensInBatch;
      };
    });
  }

  Figures validate(const FigureSource& source, size_t drawings) const override {
    double right = 0;
    double total = 0;
    double whole = 0;
    double counted = 0;
    double windows = 0;
    for (const Examples& group : examples(source, kValidationSeed, drawings, 1, false)) {
      const auto inputs = inputsOf(group, &PrimitiveExample::patches);
      const auto guesses = PrimitiveNetwork::guessesOf(network_(inputs).final, inputs);
      for (size_t i = 0; i < group.size(); ++i) {
        std::vector<Guess> sure = pooled(guesses[i]);
        std::erase_if(sure, [](const Guess& guess) { return guess.presence < 0.5; });
        const size_t found = rightGuesses(group[i].truth, sure);
        right += 2.0 * static_cast<double>(found);
        total += static_cast<double>(sure.size() + group[i].truth.size());
        counted += sure.size() == group[i].truth.size() ? 1 : 0;
        whole += found == sure.size() && found == group[i].truth.size() ? 1 : 0;
        ++windows;
      }
    }
    return {
        {"f1", 100 * right / total}, {"count", 100 * counted / windows}, {"whole", 100 * whole / windows}};
  }

 private:
  std::vector<Examples> examples(const FigureSource& source, std::uint64_t seed, size_t drawings,
                                 double batchScale, bool training) const {
    return groupedExamples<PrimitiveExample>(
        seed, drawings, kTokensInBatch * batchScale,
        [&](Random& random) { return make_(source.sample(random), training, random); },
        [](const PrimitiveExample& example) { return example.patches.size(); });
  }

  PrimitiveNetwork network_;
  Maker make_;
};

}  // namespace

std::unique_ptr<Task> makePrimitiveTask(at::Device device, std::vector<HandDrawing> realStrokes) {
  const auto make = [real = std::move(realStrokes)](const Figure& figure, bool training, Random& random) {
    Examples made = primitiveExamples(drawByRandomHand(figure, random), random);
    if (training && !real.empty() && random.chance(kRealStrokeShare)) {
      const HandDrawing drawing = varied(real[random.index(real.size())], random);
      std::ranges::move(primitiveExamples(drawing, random), std::back_inserter(made));
    }
    if (training && random.chance(kPictureShare)) {
      std::ranges::move(pictureExamples(figure, training, random), std::back_inserter(made));
    }
    return made;
  };
  return std::make_unique<PrimitiveTask>(device, PrimitiveNetwork::kForStrokes, make);
}

std::unique_ptr<Task> makePictureTask(at::Device device) {
  return std::make_unique<PrimitiveTask>(device, PrimitiveNetwork::kForPictures, pictureExamples);
}

}  // namespace inkcad
