#include <ATen/TensorOperators.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include "ml/training/generator/constrained.h"
#include "ml/training/learning/matching.h"
#include "ml/training/learning/task.h"
#include "ml/training/paper/metrics.h"
#include "ml/training/paper/paper_model.h"

namespace inkcad {
namespace {

constexpr double kSketchesInBatch = 8;
constexpr size_t kMostPrimitives = 16;
constexpr double kParameterWeight = 5;
constexpr double kNothingWeight = 0.1;  // Most queries find nothing, and would otherwise teach only that.

struct Example {
  Figure figure;
  Raster image;
  Figure noisy;
  std::vector<Quantised> input;
  std::vector<Link> links;
};

using Examples = std::vector<Example>;

std::vector<Examples> examplesFrom(const FigureSource& source, std::uint64_t seed, size_t drawings,
                                   double batchScale) {
  const auto make = [&](Random& random) {
    Example example;
    while (example.links.empty()) {
      example.figure = source.sample(random);
      for (Primitive& primitive : example.figure) primitive.shape = counterClockwise(primitive.shape);
      if (example.figure.size() <= kMostPrimitives && !hasSpline(example.figure))
        example.links = linksOf(constrainedSketchOf(example.figure));
    }
    example.image = noisyImage(example.figure, random);
    example.noisy = noisyPrimitives(example.figure, random);
    example.input = quantised(example.noisy);
    return Examples{std::move(example)};
  };
  return groupedExamples<Example>(seed, drawings, kSketchesInBatch * batchScale, make,
                                  [](const Example&) { return 1; });
}

/// `costs` has a row of the queries' cross-entropies for each true item. Each item takes its own query
/// at the least total cost, and the other queries learn "nothing".
Tensor matchedLoss(const std::vector<Tensor>& costs, const Tensor& nothing) {
  Tensor loss = nothing.sum() * kNothingWeight;
  std::vector<std::vector<double>> table;
  for (const Tensor& row : costs) {
    const Tensor values = row.detach().to(at::kCPU, at::kDouble).contiguous();
    table.emplace_back(values.const_data_ptr<double>(), values.const_data_ptr<double>() + values.numel());
  }
  const std::vector<int> queries = cheapestMatching(table);
  for (size_t i = 0; i < costs.size(); ++i) {
    if (queries[i] != kUnmatched) loss = loss + costs[i][queries[i]] - nothing[queries[i]] * kNothingWeight;
  }
  return loss / static_cast<double>(std::max<size_t>(costs.size(), 1));
}

template <class Network>
class PaperTask : public Task {
 public:
  explicit PaperTask(at::Device device) : network_(device) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return batchesOf(examplesFrom(source, seed, drawings, batchScale),
                     [this](const Examples& group) { return lossOf(network_, group) / kSketchesInBatch; });
  }

  Figures validate(const FigureSource& source, size_t drawings) const override {
    Examples all;
    for (Examples& group : examplesFrom(source, kValidationSeed, drawings, 1))
      std::ranges::move(group, std::back_inserter(all));
    return figuresOf(network_, all);
  }

 private:
  static Tensor lossOf(const PaperPrimitiveNetwork& network, const Examples& group) {
    const PaperPrimitiveNetwork::Logits logits = network(inputsOf(group, &Example::image));
    std::vector<Tensor> losses;
    for (int64_t item = 0; item < std::ssize(group); ++item) {
      const Tensor type = -logits.type[item].log_softmax(-1);
      const Tensor flag = -logits.flag[item].log_softmax(-1);
      const Tensor parameters = -logits.parameters[item].log_softmax(-1).flatten(1);
      const auto parameterCost = [&](const Quantised& truth) {
        std::vector<int64_t> classes;
        for (int64_t slot = 0; slot < std::ssize(truth.bins); ++slot) {
          if (truth.bins[slot] != kPadding) classes.push_back(slot * kBins + truth.bins[slot]);
        }
        return parameters.index_select(1, at::tensor(classes).to(parameters.device())).mean(1);
      };
      std::vector<Tensor> costs;
      for (const Quantised& truth : quantised(group[item].figure)) {
        // An image does not show which way a line runs.
        costs.push_back(type.select(1, static_cast<int64_t>(truth.kind)) +
                        flag.select(1, truth.construction ? 1 : 0) +
                        parameterCost(truth).minimum(parameterCost(turnedRound(truth))) * kParameterWeight);
      }
      losses.push_back(matchedLoss(costs, type.select(1, -1)));
    }
    return at::stack(losses).sum();
  }

  static Tensor lossOf(const PaperConstraintNetwork& network, const Examples& group) {
    const PaperConstraintNetwork::Logits logits = network(inputsOf(group, &Example::input));
    std::vector<Tensor> losses;
    for (int64_t item = 0; item < std::ssize(group); ++item) {
      const Tensor type = -logits.type[item].log_softmax(-1);
      const Tensor pointers = -logits.pointers[item].log_softmax(-1);
      const auto pointing = [&](int first, int second) {
        return (pointers.select(1, 0).select(1, first) + pointers.select(1, 1).select(1, second)) / 2;
      };
      std::vector<Tensor> costs;
      for (const auto& [kind, ends] : group[item].links)
        costs.push_back(type.select(1, kind) +
                        pointing(ends[0], ends[1]).minimum(pointing(ends[1], ends[0])));
      losses.push_back(matchedLoss(costs, type.select(1, -1)));
    }
    return at::stack(losses).sum();
  }

  static Figures figuresOf(const PaperPrimitiveNetwork& network, const Examples& all) {
    PrimitiveMetrics metrics;
    for (const Example& example : all) metrics.add(example.figure, rankedPrimitives(network, example.image));
    return {{"type", metrics.type.percent()},
            {"flag", metrics.flag.percent()},
            {"parameters", metrics.parameters.percent()},
            {"precision", metrics.precision.percent()}};
  }

  static Figures figuresOf(const PaperConstraintNetwork& network, const Examples& all) {
    LinkMetrics metrics;
    for (const Example& example : all) metrics.add(example.links, rankedLinks(network, example.noisy));
    return {{"type", metrics.type.percent()},
            {"references", metrics.references.percent()},
            {"precision", metrics.precision.percent()}};
  }

  Network network_;
};

}  // namespace

std::unique_ptr<Task> makePaperPrimitiveTask(at::Device device) {
  return std::make_unique<PaperTask<PaperPrimitiveNetwork>>(device);
}
std::unique_ptr<Task> makePaperConstraintTask(at::Device device) {
  return std::make_unique<PaperTask<PaperConstraintNetwork>>(device);
}

}  // namespace inkcad
