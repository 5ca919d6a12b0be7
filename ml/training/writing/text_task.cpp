#include <ATen/TensorOperators.h>
#include <ATen/ops/ctc_loss.h>
#include <ATen/ops/tensor.h>

#include "ml/network/text_network.h"
#include "ml/training/writing/texts.h"
#include "ml/training/writing/writing_tasks.h"

namespace inkcad {
namespace {

constexpr size_t kLinesInBatch = 16;
constexpr size_t kLongestText = 18;

struct TextExample {
  TextRaster raster;
  std::vector<int64_t> classes;
};

using Examples = std::vector<TextExample>;

TextExample textExample(const Handwriting& handwriting, bool training, Random& random) {
  const auto& real = handwriting.wholeNumbers();
  WrittenText line;
  if (!real.empty() && random.chance(0.05)) {
    line = real[random.index(real.size())];
  } else {
    using enum SizeKind;
    line.text = randomSize(random.oneOf({Plain, Plain, Plain, Plain, Plain, Plain, Radius, Radius, Diameter,
                                         Diameter, Diameter, Angle, Note, Note}),
                           random);
    line.ink = handwriting.write(line.text, handwriting.randomWriter(random), random);
  }
  if (line.text.size() > kLongestText) return textExample(handwriting, training, random);
  if (training) distort(line.ink, 0.9, random);
  const bool ordered = random.chance(0.7);
  // Whole pixels show in small writing, and tracing a picture is rougher still.
  const double grid = random.chance(0.5) ? 1 / random.logUniform(11, 45) : 1e-6;
  const double jitter = ordered ? 0 : random.uniform(0, 0.02);
  moveInk(line.ink, [&](Vec2 p) {
    if (jitter > 0) p += Vec2{random.uniform(-jitter, jitter), random.uniform(-jitter, jitter)};
    return Vec2{std::round(p.x / grid), std::round(p.y / grid)} * grid;
  });
  double direction = random.normal(random.oneOf({0.03, 0.03, 0.12}));
  if (training && random.chance(0.05)) {
    direction += kPi / 2 * random.integer(1, 3);
    line.text = U"?";
  }
  TextExample example{rasteriseText(std::move(line.ink), direction, ordered)};
  for (const char32_t character : line.text)
    example.classes.push_back(static_cast<int64_t>(classOf(character)));
  return example;
}

/// The likeliest class of each frame, without repeats and blanks.
std::vector<int64_t> greedyReading(const Tensor& best) {
  std::vector<int64_t> classes(best.const_data_ptr<int64_t>(), best.const_data_ptr<int64_t>() + best.numel());
  classes.erase(std::ranges::unique(classes).begin(), classes.end());
  std::erase(classes, 0);
  return classes;
}

/// Without what does not change a size: spaces, and whether its point is a comma.
std::vector<int64_t> meaningOf(std::vector<int64_t> classes) {
  std::erase(classes, classOf(U' '));
  std::ranges::replace(classes, static_cast<int64_t>(classOf(U',')), static_cast<int64_t>(classOf(U'.')));
  return classes;
}

class TextTask : public Task {
 public:
  TextTask(at::Device device, std::shared_ptr<const Handwriting> handwriting)
      : network_(device), handwriting_(std::move(handwriting)) {}

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource&, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    return collatedBatches(examples(seed, drawings, batchScale, true), [this](const Examples& group) {
      std::vector<int64_t> classes;
      std::vector<int64_t> lengths;
      for (const TextExample& example : group) {
        std::ranges::copy(example.classes, std::back_inserter(classes));
        lengths.push_back(std::ssize(example.classes));
      }
      const Tensor rasters = network_.collate(inputsOf(group, &TextExample::raster));
      return [this, rasters, lengths, wanted = at::tensor(classes).to(rasters.device())] {
        const Tensor odds = network_(rasters).transpose(0, 1);
        return at::ctc_loss(odds, wanted, std::vector(lengths.size(), odds.size(0)), lengths, 0,
                            at::Reduction::Sum, true) /
               static_cast<double>(kLinesInBatch);
      };
    });
  }

  Figures validate(const FigureSource&, size_t drawings) const override {
    std::array<double, 2> right{};
    std::array<double, 2> all{};
    for (const Examples& group : examples(kValidationSeed, drawings, 1, false)) {
      const Tensor best = network_(network_.collate(inputsOf(group, &TextExample::raster))).argmax(-1).cpu();
      for (int64_t i = 0; i < std::ssize(group); ++i) {
        const bool hit = meaningOf(greedyReading(best[i])) == meaningOf(group[i].classes);
        const bool number = std::cmp_less_equal(std::ranges::max(group[i].classes), classOf(U','));
        for (size_t set = 0; set < (number ? 2U : 1U); ++set) {
          right.at(set) += hit ? 1 : 0;
          ++all.at(set);
        }
      }
    }
    return {{"lines", 100 * right[0] / all[0]}, {"numbers", 100 * right[1] / std::max(all[1], 1.0)}};
  }

 private:
  /// Batches are all of one count, since a GPU plans its convolutions afresh for each shape.
  std::vector<Examples> examples(std::uint64_t seed, size_t drawings, double batchScale,
                                 bool training) const {
    const auto count = static_cast<size_t>(std::ceil(kLinesInBatch * batchScale));
    Random random(seed);
    Examples all((drawings + count - 1) / count * count);
    for (TextExample& example : all) example = textExample(*handwriting_, training, random);
    std::ranges::stable_sort(all, {}, [](const TextExample& example) { return example.raster.width; });
    std::vector<Examples> groups(all.size() / count);
    for (size_t i = 0; i < all.size(); ++i) groups[i / count].push_back(std::move(all[i]));
    random.shuffle(groups);
    return groups;
  }

  TextNetwork network_;
  std::shared_ptr<const Handwriting> handwriting_;
};

}  // namespace

std::unique_ptr<Task> makeTextTask(at::Device device, std::shared_ptr<const Handwriting> handwriting) {
  return std::make_unique<TextTask>(device, std::move(handwriting));
}

}  // namespace inkcad
