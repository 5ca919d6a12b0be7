#include "ml/training/strokes/stroke_task.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>

#include "ml/network/stroke_network.h"
#include "ml/strokes/parse.h"
#include "ml/strokes/stroke_features.h"
#include "ml/training/primitives/real_strokes.h"
#include "ml/training/strokes/stroke_examples.h"

namespace inkcad {
namespace {

using namespace run_columns;

constexpr size_t kStride = StrokeNetwork::kStride;
constexpr size_t kRowTokens = 256;
constexpr size_t kRowSamples = kRowTokens * kStride;
constexpr double kRowsInBatch = 4;
constexpr double kRunsInBatch = 160;  // About; it keeps the loss near 1.

// Of drawings.
constexpr double kToothedShare = 0.025;
constexpr double kRealStrokeShare = 0.35;

/// Strokes end to end, so that every batch has one shape and a mix of all kinds.
struct Row {
  std::vector<std::pair<size_t, StrokeExample>> strokes;  ///< Each with its first sample.
  size_t used = 0;
};

std::vector<Row> packed(std::vector<StrokeExample> examples, Random& random) {
  constexpr size_t kOpenRows = 6;
  random.shuffle(examples);
  std::vector<Row> rows;
  for (StrokeExample& example : examples) {
    auto row = std::find_if(rows.end() - std::ssize(rows | std::views::take(kOpenRows)), rows.end(),
                            [&](const Row& open) { return open.used + example.size() <= kRowSamples; });
    if (row == rows.end()) row = rows.emplace(row);
    const size_t first = row->used;
    row->used += (example.size() + 2 * kStride - 1) / kStride * kStride;
    row->strokes.emplace_back(first, std::move(example));
  }
  return rows;
}

/// Some rows as the network takes them, and what it should say of each sample.
class Collated {
 public:
  Collated(std::span<const Row> rows, at::Device device)
      : features_(at::zeros({std::ssize(rows), kRowSamples, kStrokeFeatures})),
        strokes_(at::zeros({std::ssize(rows), kRowTokens})),
        targets_(at::zeros({std::ssize(rows) * int64_t{kRowSamples}, kTargetColumns})) {
    for (size_t row = 0; row < rows.size(); ++row) {
      for (const auto& [place, example] : rows[row].strokes) add(row * kRowSamples + place, example);
    }
    for (Tensor* tensor : {&features_, &strokes_, &targets_}) *tensor = tensor->to(device);
  }

  size_t examples() const { return examples_; }

  Tensor outputOf(const StrokeNetwork& network) const {
    return network(features_, strokes_).view({-1, kCount});
  }

  Tensor loss(const StrokeNetwork& network) const {
    const auto parts =
        outputOf(network).split_with_sizes({kKeySize, kNext - kQueries, kOwn - kNext, kRunKinds}, 1);
    const Tensor indices = targets_.narrow(1, kQueryRow, 3).to(at::kLong);
    const Tensor queries = parts[1].reshape({-1, kQuerySize}).index_select(0, indices.select(1, 0));
    const Tensor ends = (queries * at::cat({parts[0], targets_.narrow(1, kElapsed, 2)}, 1)).sum(1);
    const Tensor next = parts[2].reshape({-1, kRunKinds}).index_select(0, indices.select(1, 1));
    const auto surprise = [&](const Tensor& logits, int64_t weight) {
      return -(logits.log_softmax(1).gather(1, indices.narrow(1, 2, 1)) * targets_.narrow(1, weight, 1))
                  .sum();
    };
    return (at::binary_cross_entropy_with_logits(ends, targets_.select(1, kEnds),
                                                 targets_.select(1, kEndWeight), {}, at::Reduction::Sum) +
            surprise(next, kNextWeight) + surprise(parts[3], kOwnWeight)) /
           kRunsInBatch;
  }

 private:
  // The first two are rows of the output, seen as one for each sample and kind. Floats hold them exactly.
  enum Column : std::uint8_t {
    kQueryRow,
    kNextRow,
    kKind,
    kEnds,
    kEndWeight,
    kNextWeight,
    kOwnWeight,
    kElapsed,
    kTargetColumns = kElapsed + 2
  };

  void add(size_t first, const StrokeExample& example) {
    std::ranges::copy(example.features, features_.data_ptr<float>() + first * kStrokeFeatures);
    std::fill_n(strokes_.data_ptr<float>() + first / kStride, (example.size() + kStride - 1) / kStride,
                static_cast<float>(++examples_));
    // One wrong run spoils a stroke, however many it has.
    const float weight = std::sqrt(4 / (static_cast<float>(example.runs.size()) + 1));
    const auto rowOf = [&](size_t sample, RunKind kind) {
      return static_cast<float>((first + sample) * kRunKinds + static_cast<size_t>(kind));
    };
    float* target = targets_.data_ptr<float>() + first * kTargetColumns;
    Run before{RunKind::Hook};
    for (const Run& run : example.runs) {
      for (size_t i = run.begin; i < run.end; ++i, target += kTargetColumns) {
        const bool starts = i == run.begin;
        const Run& going = starts ? before : run;
        target[kQueryRow] = rowOf(going.begin, going.kind);
        target[kNextRow] = rowOf(i, before.kind);
        target[kKind] = static_cast<float>(run.kind);
        target[kEnds] = starts ? 1 : 0;
        target[kEndWeight] = i > 0 ? weight : 0;
        target[kNextWeight] = starts ? weight : 0;
        target[kOwnWeight] = weight / static_cast<float>(run.size());
        std::ranges::copy(elapsedTerms(i - going.begin), target + kElapsed);
      }
      before = run;
    }
  }

  Tensor features_;
  Tensor strokes_;
  Tensor targets_;
  size_t examples_ = 0;
};

std::vector<RunKind> primitivesIn(const std::vector<Run>& runs) {
  std::vector<RunKind> kinds;
  for (const Run& run : runs) {
    if (run.kind != RunKind::Hook && run.kind != RunKind::Again) kinds.push_back(run.kind);
  }
  return kinds;
}

class StrokeTask : public Task {
 public:
  StrokeTask(at::Device device, std::vector<HandDrawing> realStrokes)
      : device_(device),
        network_(device),
        realStrokes_(std::move(realStrokes)),
        realSides_(sidesOf(realStrokes_)) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    const std::vector<Row> all = rows(source, seed, drawings, true);
    const size_t count = std::clamp<size_t>(std::lround(kRowsInBatch * batchScale), 1, all.size());
    std::vector<Batch> made;
    for (size_t first = 0; first + count <= all.size(); first += count) {
      const Collated collated({&all[first], count}, device_);
      made.push_back({[this, collated] { return collated.loss(network_); }, collated.examples()});
    }
    return made;
  }

  Figures validate(const FigureSource& source, size_t drawings) const override {
    double strokes = 0;
    double first = 0;
    double offered = 0;
    for (const Row& row : rows(source, kValidationSeed, drawings, false)) {
      const Tensor output = Collated({&row, 1}, device_).outputOf(network_).cpu();
      for (const auto& [place, example] : row.strokes) {
        const float* own = output.const_data_ptr<float>() + place * kCount;
        const std::vector<Parse> parses =
            cheapestParses(RunOdds({own, own + example.size() * kCount}), 3, [](const Run&) { return 0; });
        const std::vector<RunKind> truth = primitivesIn(example.runs);
        const auto isRight = [&](const Parse& parse) { return primitivesIn(parse.runs) == truth; };
        first += isRight(parses.front()) ? 1 : 0;
        offered += std::ranges::any_of(parses, isRight) ? 1 : 0;
        ++strokes;
      }
    }
    return {{"first", 100 * first / strokes}, {"among three", 100 * offered / strokes}};
  }

 private:
  std::vector<Row> rows(const FigureSource& source, std::uint64_t seed, size_t drawings,
                        bool training) const {
    std::vector<StrokeExample> examples;
    for (size_t i = 0; i < drawings; ++i) {
      Random random(seed, i);
      const auto add = [&](const HandDrawing& drawing) {
        std::ranges::move(strokeExamples(drawing, kRowSamples, random), std::back_inserter(examples));
      };
      const Figure figure =
          random.chance(kToothedShare) ? generateToothedFigure(random) : source.sample(random);
      add(drawByRandomHand(figure, random, training ? realSides_ : std::span<const RealSide>{}));
      if (training && !realStrokes_.empty() && random.chance(kRealStrokeShare))
        add(varied(realStrokes_[random.index(realStrokes_.size())], random));
    }
    Random random(seed, drawings);
    return packed(std::move(examples), random);
  }

  at::Device device_;
  StrokeNetwork network_;
  std::vector<HandDrawing> realStrokes_;
  std::vector<RealSide> realSides_;
};

}  // namespace

std::unique_ptr<Task> makeStrokeTask(at::Device device, std::vector<HandDrawing> realStrokes) {
  return std::make_unique<StrokeTask>(device, std::move(realStrokes));
}

}  // namespace inkcad
