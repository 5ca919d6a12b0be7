#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/zeros.h>

#include "ml/network/primitive_network.h"
#include "ml/training/learning/matching.h"
#include "ml/training/learning/task.h"
#include "ml/training/primitives/primitive_examples.h"
#include "ml/training/primitives/real_strokes.h"

namespace inkcad {
namespace {

using Examples = std::vector<PrimitiveExample>;

constexpr double kTokensInBatch = 700;
constexpr double kParameterWeight = 1.5;
// Of drawings, in training.
constexpr double kPictureShare = 0.4;
constexpr double kRealStrokeShare = 0.2;

/// An error of a pixel matters more on a small primitive.
double precisionOf(const Shape& shape) {
  return std::sqrt(kParameterUnit / std::max(boundsOf(shape).longSide(), 6.0));
}

/// For each true primitive, its query.
std::vector<int> matchQueries(const PrimitiveExample& example, const std::vector<Guess>& guesses) {
  std::vector<std::vector<double>> costs;
  for (const Primitive& truth : example.truth) {
    const Kind kind = kindOf(truth.shape);
    const ShapeParameters used = usedParameters(kind);
    const ShapeParameters fromCorner = encodeShape(truth.shape, {});
    const size_t place = kind == Kind::Circle ? 6 : 0;
    const double precision = precisionOf(truth.shape);
    const Vec2 key = keyPointOf(truth.shape);
    std::vector<double>& row = costs.emplace_back();
    for (const Guess& guess : guesses) {
      ShapeParameters wanted = fromCorner;
      wanted.at(place) -= static_cast<float>(guess.anchor.x / kParameterUnit);
      wanted.at(place + 1) -= static_cast<float>(guess.anchor.y / kParameterUnit);
      double error = 0;
      for (size_t k = 0; k < wanted.size(); ++k) error += used[k] * std::abs(wanted[k] - guess.parameters[k]);
      // The pull towards the key point keeps the matching steady from step to step.
      row.push_back(precision * error - guess.presence - 0.5 * guess.kinds.at(static_cast<size_t>(kind)) +
                    distance(guess.anchor, key) / kCellSize);
    }
  }
  return cheapestMatching(costs);
}

/// What each token should say, [batch, tokens, ...].
class Targets {
 public:
  explicit Targets(const Tensor& like) : table_(at::zeros({like.size(0), like.size(1), kColumns})) {}

  void set(size_t item, size_t token, const Primitive& truth, Vec2 anchor, float weight, bool speaks) {
    float* row = table_.data_ptr<float>() + (item * static_cast<size_t>(table_.size(1)) + token) * kColumns;
    row[kKind] = static_cast<float>(truth.shape.index());
    row[kFlag] = truth.construction ? 1 : 0;
    row[kWeight] = weight;
    row[kSilent] = speaks ? 0 : 1;
    std::ranges::copy(encodeShape(truth.shape, anchor), row + kParameters);
    const auto precision = static_cast<float>(precisionOf(truth.shape));
    std::ranges::transform(usedParameters(kindOf(truth.shape)), row + kPrecision,
                           [&](float used) { return used * precision; });
  }

  Tensor shapeLoss(const PrimitiveNetwork::Prediction& prediction) const {
    const Tensor table = table_.to(prediction.type.device());
    const Tensor type = -prediction.type.narrow(-1, 0, kShapeClasses)
                             .log_softmax(-1)
                             .gather(-1, table.narrow(-1, kKind, 1).to(at::kLong))
                             .squeeze(-1);
    const Tensor flag = at::binary_cross_entropy_with_logits(prediction.flag, table.select(-1, kFlag), {}, {},
                                                             at::Reduction::None);
    const Tensor parameters =
        ((prediction.parameters - table.narrow(-1, kParameters, kShapeParameters)).abs() *
         table.narrow(-1, kPrecision, kShapeParameters))
            .sum(-1);
    return ((type + flag + parameters * kParameterWeight) * table.select(-1, kWeight)).sum();
  }

  Tensor presenceLoss(const PrimitiveNetwork::Prediction& prediction) const {
    const Tensor table = table_.to(prediction.type.device());
    return at::binary_cross_entropy_with_logits(prediction.type.select(-1, kNothingClass),
                                                table.select(-1, kSilent), table.select(-1, kWeight).sign(),
                                                {}, at::Reduction::Sum);
  }

 private:
  static constexpr int64_t kKind = 0;
  static constexpr int64_t kFlag = 1;
  static constexpr int64_t kWeight = 2;
  static constexpr int64_t kSilent = 3;
  static constexpr int64_t kParameters = 4;
  static constexpr int64_t kPrecision = kParameters + kShapeParameters;
  static constexpr int64_t kColumns = kPrecision + kShapeParameters;
  Tensor table_;
};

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
  PrimitiveTask(at::Device device, std::vector<HandDrawing> realStrokes)
      : network_(device), realStrokes_(std::move(realStrokes)) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return batchesOf(examples(source, seed, drawings, batchScale, true),
                     [this](const Examples& group) { return loss(group); });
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
        [&](Random& random) {
          const Figure figure = source.sample(random);
          const HandDrawing drawing = drawByRandomHand(figure, random);
          Examples made = primitiveExamples(drawing, random);
          if (training && !realStrokes_.empty() && random.chance(kRealStrokeShare)) {
            const HandDrawing real = varied(realStrokes_[random.index(realStrokes_.size())], random);
            std::ranges::move(primitiveExamples(real, random), std::back_inserter(made));
          }
          if (training && random.chance(hasSpline(figure) ? kPictureShare / 3 : kPictureShare)) {
            if (auto picture = pictureExample(figure, drawing, random)) made.push_back(std::move(*picture));
          }
          return made;
        },
        [](const PrimitiveExample& example) { return example.patches.size(); });
  }

  Tensor loss(const Examples& group) const {
    const auto inputs = inputsOf(group, &PrimitiveExample::patches);
    const PrimitiveNetwork::Output output = network_(inputs);
    const auto guesses = PrimitiveNetwork::guessesOf(output.final, inputs);
    Targets draft(output.draft.flag);
    Targets final(output.final.flag);
    for (size_t item = 0; item < group.size(); ++item) {
      const PrimitiveExample& example = group[item];
      const std::vector<Vec2>& anchors = example.patches.anchors;
      for (size_t token = 0; token < anchors.size(); ++token) {
        // A long primitive has many tokens, but counts for only a little more than a short one.
        const int owner = example.owners[token];
        const auto weight = static_cast<float>(0.5 / std::sqrt(std::ranges::count(example.owners, owner)));
        draft.set(item, token, example.truth[static_cast<size_t>(owner)], anchors[token], weight, false);
        final.set(item, token, example.truth[static_cast<size_t>(owner)], anchors[token], weight / 2, false);
      }
      const std::vector<int> queries = matchQueries(example, guesses[item]);
      for (size_t i = 0; i < queries.size(); ++i) {
        if (queries[i] == kUnmatched) continue;
        const auto token = static_cast<size_t>(queries[i]);
        final.set(item, token, example.truth[i], anchors[token], 1, true);
      }
    }
    return (draft.shapeLoss(output.draft) + final.shapeLoss(output.final) +
            final.presenceLoss(output.final)) /
           kTokensInBatch;
  }

  PrimitiveNetwork network_;
  std::vector<HandDrawing> realStrokes_;
};

}  // namespace

std::unique_ptr<Task> makePrimitiveTask(at::Device device, std::vector<HandDrawing> realStrokes) {
  return std::make_unique<PrimitiveTask>(device, std::move(realStrokes));
}

}  // namespace inkcad
