#include "ml/training/pages/page_task.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/zeros.h>

#include <cstring>

#include "ml/network/page_network.h"
#include "ml/training/pages/camera.h"
#include "ml/training/pages/page.h"

namespace inkcad {
namespace {

using namespace pages;

// Long enough to hold both ends of most dimension lines.
constexpr int kLongSide = 768;
constexpr int kShortSide = 512;
constexpr double kPagesInBatch = 1;
constexpr size_t kDrawingsForPage =
    100;  // A page costs about as much as this many drawings do other networks.
constexpr size_t kValidationDrawingsForPage = 15;

constexpr double kLineWeight = 2;  // A gap in a line costs the tracer more than a speck does.
constexpr double kRoleWeight = 0.7;
constexpr double kLossScale = 30;  // About one pixel in this many is on a line.
constexpr double kLineOdds = -3.5;

/// A batch before the camera.
struct Pages {
  Tensor plates;
  Tensor looks;
  std::uint64_t seed = 0;
};

class PageTask : public Task {
 public:
  PageTask(at::Device device, std::shared_ptr<const Handwriting> handwriting)
      : device_(device), network_(device), camera_(device), handwriting_(std::move(handwriting)) {
    // Lines are rare, and the first steps should not go on learning that.
    weights().at("level0.up.bias").narrow(0, 0, 4).fill_(kLineOdds);
  }

  const Tensors& weights() const override { return network_.weights(); }

  std::vector<Batch> batches(const FigureSource& source, std::uint64_t seed, size_t drawings,
                             double batchScale) const override {
    const auto count = static_cast<size_t>(std::ceil(kPagesInBatch * batchScale));
    std::vector<Batch> all;
    while (all.empty() || all.size() * count < drawings / kDrawingsForPage) {
      Random random(seed, all.size());
      all.push_back({[this, made = simulated(source, count, random)] { return loss(made); }, count});
    }
    return all;
  }

  /// For each role, the F1 score of its lines' pixels, which may be one pixel off.
  Figures validate(const FigureSource& source, size_t drawings) const override {
    constexpr size_t kPagesAtOnce = 2;
    Tensor sums = at::zeros({4, kTruthPlates}, at::TensorOptions(device_).dtype(at::kFloat));
    for (size_t done = 0; done <= drawings / kValidationDrawingsForPage; done += kPagesAtOnce) {
      Random random(kValidationSeed, done);
      const Camera::Shot shot = shotOf(simulated(source, kPagesAtOnce, random));
      const Tensor sure = (network_(shot.pictures) > 0).to(at::kFloat);
      const Tensor found = sure.narrow(1, 0, 1) * sure.narrow(1, 1, kTruthPlates);
      const Tensor wanted = (shot.truth > 0.5).to(at::kFloat);
      const auto near = [](const Tensor& lines) { return at::max_pool2d(lines, 3, 1, 1); };
      int64_t row = 0;
      for (const Tensor& pixels : {found * near(wanted), found, wanted * near(found), wanted})
        sums[row++] += pixels.sum({0, 2, 3});
    }
    const Tensor precision = sums[0] / (sums[1] + 1);
    const Tensor recall = sums[2] / (sums[3] + 1);
    const Tensor f1 = (200 * precision * recall / (precision + recall + 1e-9)).cpu();
    return {
        {"part", f1[0].item<double>()}, {"writing", f1[1].item<double>()}, {"mark", f1[2].item<double>()}};
  }

 private:
  Pages simulated(const FigureSource& source, size_t count, Random& random) const {
    const int width = random.chance(0.6) ? kLongSide : kShortSide;
    const int height = kLongSide + kShortSide - width;
    const auto batch = static_cast<int64_t>(count);
    // Only pinned memory goes to a GPU without waiting for the work before it.
    const auto options = at::TensorOptions().pinned_memory(device_.is_cuda());
    const Pages made{at::empty({batch, kPlates, height, width}, options.dtype(at::kByte)),
                     at::empty({batch, sizeof(Look) / sizeof(float)}, options.dtype(at::kFloat)),
                     random.index(kValidationSeed)};
    for (int64_t i = 0; i < batch; ++i) {
      const std::span values(made.plates[i].data_ptr<std::uint8_t>(),
                             static_cast<size_t>(made.plates.stride(0)));
      const Look look = simulatePage(values, width, height, source, *handwriting_, random);
      std::memcpy(made.looks[i].data_ptr(), &look, sizeof look);
    }
    return {made.plates.to(device_, at::kByte, true), made.looks.to(device_, at::kFloat, true), made.seed};
  }

  Camera::Shot shotOf(const Pages& made) const { return camera_(made.plates, made.looks, made.seed); }

  Tensor loss(const Pages& made) const {
    const Camera::Shot shot = shotOf(made);
    const std::vector<Tensor> logits = network_(shot.pictures)
                                           .to(at::kFloat, false, false, at::MemoryFormat::Contiguous)
                                           .split_with_sizes({1, kTruthPlates}, 1);
    const Tensor line = shot.truth.amax(1, true);
    const Tensor lines = at::binary_cross_entropy_with_logits(logits[0], line, 1 + (kLineWeight - 1) * line);
    const Tensor roles = at::binary_cross_entropy_with_logits(logits[1], shot.truth / (line + 1e-6), line);
    return (lines + roles * (kRoleWeight * kTruthPlates)) * (kLossScale * static_cast<double>(line.size(0)));
  }

  at::Device device_;
  PageNetwork network_;
  Camera camera_;
  std::shared_ptr<const Handwriting> handwriting_;
};

}  // namespace

std::unique_ptr<Task> makePageTask(at::Device device, std::shared_ptr<const Handwriting> handwriting) {
  return std::make_unique<PageTask>(device, std::move(handwriting));
}

}  // namespace inkcad
