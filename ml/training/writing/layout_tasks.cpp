#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/full.h>
#include <ATen/ops/zeros.h>

#include <nlohmann/json.hpp>

#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "ml/network/layout_network.h"
#include "ml/training/writing/layout_examples.h"
#include "ml/training/writing/writing_tasks.h"

namespace inkcad {
namespace {

constexpr double kPairsInBatch = 12000;
constexpr size_t kMostTokens = 150;
constexpr size_t kDrawingsForOne =
    6;  // An annotated drawing takes as long to make and to learn as so many plain ones.

/// The cross-entropy of each row of logits with its class.
Tensor surprise(const Tensor& logits, const Tensor& classes) {
  return -logits.log_softmax(-1).gather(-1, classes.unsqueeze(-1)).squeeze(-1);
}

double percent(const std::array<double, 2>& tally) { return 100 * tally[0] / std::max(tally[1], 1.0); }

void count(std::array<double, 2>& tally, const Tensor& right, const Tensor& counted) {
  tally[0] += (right & counted).sum().item<double>();
  tally[1] += counted.sum().item<double>();
}

/// What the role network should say, [batch, strokes].
struct RoleLabels {
  using Example = RoleExample;
  static constexpr LayoutNetwork::Form kForm = LayoutNetwork::kForRoles;
  static constexpr std::array kFigures{"strokes", "whole", "grouped", "direction"};

  RoleLabels(const std::vector<Example>& group, const Tensor& present) {
    const Tensor table = at::zeros({present.size(0), present.size(1), 3}, at::kLong);
    auto rows = table.accessor<int64_t, 3>();
    for (int64_t item = 0; item < std::ssize(group); ++item) {
      for (int64_t i = 0; i < std::ssize(group[item].labels); ++i) {
        const auto [role, annotation, direction] = group[item].labels[i];
        std::ranges::copy(std::array{static_cast<int>(role), annotation, direction}, rows[item][i].data());
      }
    }
    const std::vector<Tensor> columns = table.to(present.device()).unbind(-1);
    roles = columns[0];
    directions = columns[2];
    counted = present > 0;
    writing = roles == static_cast<int>(InkRole::Writing);
    together = columns[1].unsqueeze(1) == columns[1].unsqueeze(2);
    linked = writing.unsqueeze(2) & (roles != static_cast<int>(InkRole::Part)).unsqueeze(1);
  }

  Tensor loss(const LayoutNetwork::Output& output) const {
    const Tensor own = surprise(output.tokens.narrow(-1, 0, kInkRoleCount), roles) * counted +
                       surprise(output.tokens.slice(-1, kInkRoleCount), directions) * writing * 0.15;
    const Tensor links = at::binary_cross_entropy_with_logits(
        output.pairs.squeeze(-1), together.to(at::kFloat), linked.to(at::kFloat), {}, at::Reduction::Sum);
    return own.sum() + links * 0.1;
  }

  void tally(const LayoutNetwork::Output& output, std::span<std::array<double, 2>> tallies) const {
    const Tensor right = output.tokens.narrow(-1, 0, kInkRoleCount).argmax(-1) == roles;
    count(tallies[0], right, counted);
    count(tallies[1], (right | ~counted).all(1), counted.any(1));
    const Tensor misjoined = ((output.pairs.squeeze(-1) > 0) != together) & linked & writing.unsqueeze(1);
    count(tallies[2], ~misjoined.any(2), writing);
    count(tallies[3], output.tokens.slice(-1, kInkRoleCount).argmax(-1) == directions, writing);
  }

  Tensor roles;
  Tensor directions;
  Tensor counted;
  Tensor writing;
  Tensor together;  ///< [batch, strokes, strokes]
  Tensor linked;    ///< The pairs that are judged: writing, with writing or a mark.
};

/// What the target network should say, [batch, texts, ...].
struct TargetLabels {
  using Example = TargetExample;
  static constexpr LayoutNetwork::Form kForm = LayoutNetwork::kForTargets;
  static constexpr std::array kFigures{"measure", "target", "whole"};

  TargetLabels(const std::vector<Example>& group, const Tensor& present)
      : padding((present - 1).view({present.size(0), 1, -1, 1}) * 1e4) {
    int64_t texts = 1;
    for (const Example& example : group) texts = std::max(texts, std::ssize(example.labels));
    const Tensor classes = at::full({present.size(0), texts}, -1, at::kLong);
    const Tensor ends = at::full({present.size(0), texts, present.size(1), 2}, -1e4, at::kFloat);
    auto classOf = classes.accessor<int64_t, 2>();
    auto endsOf = ends.accessor<float, 4>();
    for (int64_t item = 0; item < std::ssize(group); ++item) {
      for (int64_t text = 0; text < std::ssize(group[item].labels); ++text) {
        const TargetExample::Label& label = group[item].labels[text];
        classOf[item][text] = static_cast<int64_t>(label.measure);
        for (const int end : {0, 1}) {
          for (const size_t token : label.ends.at(end))
            endsOf[item][text][static_cast<int64_t>(token)][end] = 0;
        }
      }
    }
    measures = classes.to(present.device());
    counted = measures >= 0;
    pointing = counted & (measures != static_cast<int>(Measure::Nothing));
    measures = measures.clamp_min(0);
    wrong = ends.to(present.device());
  }

  /// For the true measure: [batch, texts, tokens, 2].
  Tensor pointers(const LayoutNetwork::Output& output) const {
    const Tensor chosen =
        (measures * pointing).view({measures.size(0), -1, 1, 1, 1}).expand({-1, -1, wrong.size(2), 1, 2});
    return output.pairs.narrow(1, 0, measures.size(1)).unflatten(-1, {-1, 2}).gather(3, chosen).squeeze(3) +
           padding;
  }

  Tensor loss(const LayoutNetwork::Output& output) const {
    const Tensor misses = -(pointers(output).log_softmax(2) + wrong).logsumexp(2).sum(-1);
    return (surprise(output.tokens.narrow(1, 0, measures.size(1)), measures) * counted + misses * pointing)
        .sum();
  }

  void tally(const LayoutNetwork::Output& output, std::span<std::array<double, 2>> tallies) const {
    const Tensor measured = output.tokens.narrow(1, 0, measures.size(1)).argmax(-1) == measures;
    const Tensor right =
        measured & (wrong.gather(2, pointers(output).argmax(2, true)) == 0).flatten(2).all(2);
    count(tallies[0], measured, counted);
    count(tallies[1], right, pointing);
    count(tallies[2], (right | ~pointing).all(1), pointing.any(1));
  }

  Tensor padding;
  Tensor measures;
  Tensor counted;
  Tensor pointing;
  Tensor wrong;  ///< [batch, texts, tokens, 2]: 0 for the tokens that would do, and far below for the others.
};

template <class Labels>
class LayoutTask : public Task {
 public:
  using Example = Labels::Example;
  using Examples = std::vector<Example>;
  using Maker = std::function<Example(const FigureSource&, Random&)>;

  LayoutTask(at::Device device, Maker make) : network_(Labels::kForm, device), make_(std::move(make)) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return collatedBatches(examples(source, seed, 1 + drawings / kDrawingsForOne, batchScale),
                           [this](const Examples& group) {
                             const auto input = network_.collate(inputsOf(group, &Example::tokens));
                             return [this, input, labels = Labels(group, input.present)] {
                               return labels.loss(network_(input)) / std::sqrt(kPairsInBatch);
                             };
                           });
  }

  Figures validate(const FigureSource& source, size_t drawings) const override {
    std::array<std::array<double, 2>, Labels::kFigures.size()> tallies{};
    for (const Examples& group : examples(source, kValidationSeed, drawings, 8)) {
      const auto input = network_.collate(inputsOf(group, &Example::tokens));
      Labels(group, input.present).tally(network_(input), tallies);
    }
    Figures figures;
    for (size_t i = 0; i < tallies.size(); ++i)
      figures.emplace_back(Labels::kFigures.at(i), percent(tallies.at(i)));
    return figures;
  }

 private:
  std::vector<Examples> examples(const FigureSource& source, std::uint64_t seed, size_t drawings,
                                 double batchScale) const {
    return groupedExamples<Example>(
        seed, drawings, kPairsInBatch * batchScale,
        [&](Random& random) {
          Examples made;
          Example example = make_(source, random);
          if (example.tokens.count <= kMostTokens && !example.labels.empty())
            made.push_back(std::move(example));
          return made;
        },
        // The tokens' own work counts for most in a small drawing.
        [](const Example& example) { return example.tokens.count * (example.tokens.count + 16); });
  }

  LayoutNetwork network_;
  Maker make_;
};

AnnotatedDrawing allPart(std::vector<Stroke> ink) {
  AnnotatedDrawing drawing;
  for (Stroke& stroke : ink) drawing.strokes.push_back({std::move(stroke)});
  return drawing;
}

}  // namespace

std::unique_ptr<Task> makeRoleTask(at::Device device, std::shared_ptr<const Handwriting> handwriting,
                                   const std::filesystem::path& doodles) {
  std::vector<std::vector<Stroke>> real;
  if (!doodles.empty()) {
    forEachJsonValue(doodles, JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
      real.push_back(inkFromJson(value));
    });
  }
  return std::make_unique<LayoutTask<RoleLabels>>(
      device, [real, handwriting = std::move(handwriting)](const FigureSource& source, Random& random) {
        if (random.chance(0.66)) return roleExample(annotatedDrawing(source, *handwriting, random), random);
        std::vector<Stroke> ink;
        if (!real.empty() && random.chance(0.25)) {
          ink = real[random.index(real.size())];
          const Vec2 along =
              heading(kPi / 2 * random.integer(0, 3) + random.normal(0.1)) * random.logUniform(0.7, 1.6);
          const double mirror = random.sign() * random.logUniform(0.8, 1.25);
          moveInk(ink, [&](Vec2 p) { return along * (mirror * p.x) + leftOf(along) * p.y; });
        }
        while (ink.empty()) ink = drawByRandomHand(source.sample(random), random).ink();
        return roleExample(allPart(std::move(ink)), random);
      });
}

std::unique_ptr<Task> makeTargetTask(at::Device device, std::shared_ptr<const Handwriting> handwriting) {
  return std::make_unique<LayoutTask<TargetLabels>>(
      device, [handwriting = std::move(handwriting)](const FigureSource& source, Random& random) {
        return targetExample(annotatedDrawing(source, *handwriting, random), random);
      });
}

}  // namespace inkcad
