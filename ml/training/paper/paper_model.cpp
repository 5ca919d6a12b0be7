#include "ml/training/paper/paper_model.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>

#include "core/solver/gate.h"
#include "ml/training/generator/constrained.h"

namespace inkcad {
namespace {

int bestOf(const Tensor& logits) { return logits.argmax().item<int>(); }

/// The likeliest class but "nothing", and the chance of anything.
std::pair<int, double> typeOf(const Tensor& logits) {
  return {bestOf(logits.slice(0, 0, -1)), 1 - logits.softmax(0)[-1].item<double>()};
}

class PaperModel : public Model {
 public:
  explicit PaperModel(const std::filesystem::path& folder) {
    loadWeights(folder / "primitive.safetensors", primitive_.weights());
    loadWeights(folder / "constraint.safetensors", constraint_.weights());
  }

  std::vector<Ranked<Primitive>> primitivesIn(const Raster& image) const override {
    return rankedPrimitives(primitive_, image);
  }
  std::vector<Ranked<Link>> linksIn(const Figure& figure) const override {
    return rankedLinks(constraint_, figure);
  }

  Figure constrained(const Figure& figure) const override {
    constexpr double kReach = 0.06;
    const Sketch sketch = sketchOf(figure);
    std::vector<Mobile> mobiles;
    for (const Primitive& primitive : sketch.primitives()) mobiles.push_back({primitive.id, 1, kReach});
    std::vector<Proposal> proposals;
    for (const auto& [link, confidence] : linksIn(figure)) {
      if (const std::optional meant = constraintOf(link, sketch); meant && confidence > 0.5)
        proposals.push_back({*meant});
    }
    return figureOf(admit(sketch, mobiles, proposals));
  }

 private:
  PaperPrimitiveNetwork primitive_;
  PaperConstraintNetwork constraint_;
};

}  // namespace

std::vector<Quantised> quantised(const Figure& figure) {
  std::vector<Quantised> all;
  for (const Primitive& primitive : figure) all.push_back(quantised(primitive));
  return all;
}

std::vector<Ranked<Primitive>> rankedPrimitives(const PaperPrimitiveNetwork& network, const Raster& image) {
  const at::NoGradGuard noGradients;
  const PaperPrimitiveNetwork::Logits logits = network(std::array{&image});
  std::vector<Ranked<Primitive>> found;
  for (int64_t query = 0; query < logits.type.size(1); ++query) {
    const auto [kind, confidence] = typeOf(logits.type[0][query]);
    Quantised primitive{static_cast<Kind>(kind), bestOf(logits.flag[0][query]) == 1};
    for (int64_t slot = 0; slot < std::ssize(primitive.bins); ++slot)
      primitive.bins[slot] = bestOf(logits.parameters[0][query][slot]);
    found.push_back({dequantised(primitive), confidence});
  }
  std::ranges::stable_sort(found, std::greater{}, &Ranked<Primitive>::confidence);
  return found;
}

std::vector<Ranked<Link>> rankedLinks(const PaperConstraintNetwork& network, const Figure& figure) {
  if (figure.empty()) return {};
  const at::NoGradGuard noGradients;
  const std::vector<Quantised> primitives = quantised(figure);
  const PaperConstraintNetwork::Logits logits = network(std::array{&primitives});
  std::vector<Ranked<Link>> found;
  for (int64_t query = 0; query < logits.type.size(1); ++query) {
    const auto [type, confidence] = typeOf(logits.type[0][query]);
    const auto [first, second] =
        std::minmax({bestOf(logits.pointers[0][query][0]), bestOf(logits.pointers[0][query][1])});
    found.push_back({{type, {first, second}}, confidence});
  }
  std::ranges::stable_sort(found, std::greater{}, &Ranked<Link>::confidence);
  return found;
}

std::unique_ptr<Model> paperModel(const std::filesystem::path& folder) {
  return std::make_unique<PaperModel>(folder);
}

}  // namespace inkcad
