#include "ml/training/pages/camera.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/kron.h>
#include <ATen/ops/linspace.h>
#include <ATen/ops/upsample_bicubic2d.h>
#include <ATen/ops/upsample_bilinear2d.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "ml/training/pages/plates.h"

namespace inkcad::pages {
namespace {

constexpr int64_t kDeviates = 1 << 21;
constexpr int64_t kBlock = 8;

Tensor boxBlurred(const Tensor& x) { return at::avg_pool2d(x, 3, 1, 1, false, false); }

/// One batch on its way from plates to pictures.
class Exposure {
 public:
  Exposure(const Tensor& plates, Tensor looks, Tensor noise, std::uint64_t seed)
      : plates_(plates.to(at::kFloat).mul_(1.0 / 255)),
        looks_(std::move(looks)),
        noise_(std::move(noise)),
        size_{plates.size(2), plates.size(3)},
        random_(seed) {}

  Tensor truth() const {
    return plates_.narrow(1, 0, kTruthPlates) * (1 - plate(Plate::Table).maximum(plate(Plate::Object)));
  }

  Tensor sheet() {
    const Tensor tooth = noise(1, 1).lerp(noise(2, 2) * 1.4, look(&Look::coarseness));
    const Tensor clouds = noise(14, 14);
    // The folds of a noise's absolute value run like creases.
    const Tensor relief = (tooth * look(&Look::grain) + 1)
                              .addcmul_(clouds, look(&Look::mottle))
                              .addcmul_(noise(90, 70).abs_() - noise(50, 120).abs_(), look(&Look::crumple));
    Tensor colours = relief * look(&Look::paper);
    const auto stain = [&](const Tensor& cover, Colour Look::* colour) {
      colours.addcmul_(colours * cover, look(colour) - 1);
    };
    const Tensor hollows = (tooth * 2.5 - 1).sigmoid_();
    stain(plate(Plate::Ruling) * (1 + 4 * look(&Look::mottle) * clouds), &Look::ruling);
    stain(plate(Plate::Ghost).lerp(boxBlurred(boxBlurred(plate(Plate::Ghost))), look(&Look::ghostBlur)) *
              (1 - hollows * look(&Look::firstGraininess) * 0.6),
          &Look::ghost);
    colours.lerp_(look(&Look::fill) * (1 + (tooth + clouds) * look(&Look::fillTexture)), plate(Plate::Fill));
    stain(plate(Plate::FirstPen) * (1 - hollows * look(&Look::firstGraininess)), &Look::firstPen);
    stain(plate(Plate::SecondPen) * (1 - hollows * look(&Look::secondGraininess)), &Look::secondPen);
    return colours;
  }

  Tensor onTable(const Tensor& colours) {
    constexpr std::array<std::array<int64_t, 2>, 5> kCells{{{2, 2}, {9, 9}, {40, 40}, {3, 130}, {130, 3}}};
    const Tensor weights = look(&Look::tableScales);
    Tensor pattern = noise(1, 1) * look(&Look::grain);
    for (int i = 0; i < std::ssize(kCells); ++i)
      pattern.addcmul_(noise(kCells.at(i)[0], kCells.at(i)[1]), weights.narrow(1, i, 1));
    colours.lerp_(look(&Look::table).lerp(look(&Look::tableVein), pattern.sigmoid_()), plate(Plate::Table));
    const Tensor gleam = noise(7, 7).sub_(0.6).relu_() * (3 * look(&Look::fillTexture));
    return colours.lerp_(look(&Look::object) + gleam, plate(Plate::Object));
  }

  Tensor lit(const Tensor& colours) {
    const Tensor x = at::linspace(-1, 1, size_[1], colours.options()).view({1, 1, 1, -1});
    const Tensor y = at::linspace(-1, 1, size_[0], colours.options()).view({1, 1, -1, 1});
    const auto ramp = [&](const Tensor& slopes) {
      return x * slopes.narrow(1, 0, 1) + y * slopes.narrow(1, 1, 1);
    };
    const Tensor swell = at::upsample_bicubic2d(deviates(1, 3, 4), size_, false);
    const Tensor brightness = ramp(look(&Look::lightSlope))
                                  .addcmul_(swell, look(&Look::unevenness))
                                  .addcmul_(x * x + y * y, look(&Look::vignette), -1)
                                  .exp_();
    const Tensor edge = look(&Look::shadowEdge);
    const Tensor far =
        ramp(edge).add_(edge.narrow(1, 2, 1)).addcmul_(swell, look(&Look::shadowWaver)).sigmoid_();
    const Tensor near =
        plate(Plate::Shadow)
            .lerp(enlarged(boxBlurred(at::avg_pool2d(plate(Plate::Shadow), 4))), look(&Look::shadowBlur));
    return colours.mul_(brightness)
        .mul_(look(&Look::light))
        .mul_(1 - far.maximum(near) * look(&Look::shadow));
  }

  Tensor recorded(const Tensor& colours, const Tensor& cosines) {
    colours.lerp_(boxBlurred(colours), look(&Look::blur));
    // Cameras keep far less of the colour's detail than of the brightness.
    Tensor luma = colours.mean(1, true);
    Tensor chroma = colours - luma;
    chroma.lerp_(enlarged(at::avg_pool2d(chroma, 2)), look(&Look::colourBleed));
    chroma.addcmul_(noise(5, 5, 3), look(&Look::noise), 0.5);
    luma.addcmul_(noise(1, 1), look(&Look::noise));
    luma.lerp_(boxBlurred(boxBlurred(luma)), look(&Look::defocus));
    return chroma.add_(compressed(luma, cosines)).clamp_(0, 1).mul_(255).round_().div_(255);
  }

 private:
  Tensor plate(Plate which) const { return plates_.narrow(1, static_cast<int64_t>(which), 1); }

  /// [batch, the member's floats, 1, 1].
  template <class Member>
  Tensor look(Member Look::* member) const {
    static constexpr Look kAny;
    const auto* first = reinterpret_cast<const char*>(&kAny);
    const auto bytes = static_cast<size_t>(reinterpret_cast<const char*>(&(kAny.*member)) - first);
    constexpr size_t kFloat = sizeof(float);
    return looks_.narrow(1, static_cast<int64_t>(bytes / kFloat), sizeof(Member) / kFloat)
        .unsqueeze(2)
        .unsqueeze(3);
  }

  Tensor enlarged(const Tensor& x) const { return at::upsample_bilinear2d(x, size_, false); }

  Tensor deviates(int64_t channels, int64_t rows, int64_t columns) {
    const int64_t batch = plates_.size(0);
    const int64_t spare = (kDeviates - channels * rows * columns) / 2;
    return noise_.as_strided({batch, channels, rows, columns}, {spare / batch, rows * columns, columns, 1},
                             static_cast<int64_t>(random_.index(static_cast<size_t>(spare))));
  }

  /// With features about this many pixels high and wide. Only that of single pixels is not a copy.
  Tensor noise(int64_t high, int64_t wide, int64_t channels = 1) {
    if (high * wide == 1) return deviates(channels, size_[0], size_[1]);
    return enlarged(deviates(channels, size_[0] / high + 1, size_[1] / wide + 1).contiguous());
  }

  /// As JPEG does it: each block's cosine transform is rounded.
  Tensor compressed(const Tensor& luma, const Tensor& cosines) const {
    const Tensor blocks =
        luma.reshape({-1, size_[0] / kBlock, kBlock, size_[1] / kBlock, kBlock}).transpose(2, 3);
    const Tensor quantum = look(&Look::quantum);
    const Tensor rounded = blocks.flatten(3).matmul(cosines.t()).div_(quantum).round_().mul_(quantum);
    return rounded.matmul(cosines).view(blocks.sizes()).transpose(2, 3).reshape(luma.sizes());
  }

  Tensor plates_;
  Tensor looks_;
  Tensor noise_;
  std::array<int64_t, 2> size_;
  Random random_;
};

}  // namespace

Camera::Camera(at::Device device) : noise_(at::empty({kDeviates}, at::kFloat)) {
  Random random(0);
  std::generate_n(noise_.data_ptr<float>(), kDeviates, [&] { return static_cast<float>(random.normal(1)); });
  noise_ = noise_.to(device);
  const Tensor steps = at::arange(kBlock, at::kFloat);
  Tensor waves = (steps.outer(steps + 0.5) * (kPi / kBlock)).cos();
  waves = waves / waves.square().sum(1, true).sqrt();
  cosines_ = at::kron(waves, waves).to(device);
}

Camera::Shot Camera::operator()(const Tensor& plates, const Tensor& looks, std::uint64_t seed) const {
  // Faint pencil is finer than the steps of bfloat16.
  const c10::impl::ExcludeDispatchKeyGuard fullPrecision(c10::autocast_dispatch_keyset);
  Exposure exposure(plates, looks, noise_, seed);
  return {exposure.recorded(exposure.lit(exposure.onTable(exposure.sheet())), cosines_), exposure.truth()};
}

}  // namespace inkcad::pages
