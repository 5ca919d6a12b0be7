#include "ml/training/primitives/picture_examples.h"

#include "core/geometry/curves.h"
#include "ml/training/hand/shaky.h"

namespace inkcad {
namespace {

constexpr size_t kMostPatches = 140;
constexpr size_t kMostPrimitives = 32;

/// Pulled apart along an axis where no round is in the way, so that a few thousand real sketches cannot be
/// learned by heart. What was symmetric, level or tangent mostly stays so.
Figure lengthened(const Figure& figure, Random& random) {
  const Vec2 axis = random.oneOf({Vec2{1, 0}, Vec2{0, 1}});
  const double cut = random.uniform(0, dot(boundsOf(figure).max, axis));
  const auto side = [&](Vec2 p) {
    return std::abs(dot(p, axis)) > cut ? std::copysign(1.0, dot(p, axis)) : 0;
  };
  for (const Primitive& primitive : figure) {
    const Bounds box = boundsOf(primitive.shape);
    if (!isLine(primitive.shape) && side(box.min) != side(box.max)) return figure;
  }
  const double gap = random.logUniform(0.02, 0.3) * dot(boundsOf(figure).size(), axis);
  const Figure longer = mapped(figure, [&](Vec2 p) { return p + axis * (gap * side(p)); });
  const double size = boundsOf(longer).longSide();
  return mapped(longer, [&](Vec2 p) { return p / size; });
}

PrimitiveExample shakyExample(const Figure& figure, Random& random) {
  constexpr double kPapersMargin = 0.044;  // Of the figure's size, beyond a window's own.
  const HandDrawing drawing = drawShakily(figure, random.chance(0.8) ? 1 : random.uniform(0.5, 1.2), random);
  const std::vector<Stroke> ink = drawing.ink();
  Bounds shown = boundsOf(ink);
  if (random.chance(0.3)) {
    const double half = (0.5 + kPapersMargin) * boundsOf(drawing.figure).longSide();
    shown.add({{-half, -half}, {half, half}});
  }
  const Window window(shown);
  PrimitiveExample example{patchesOf(rasterise(ink, window, {Channel::Ink, random.uniform(1.4, 2.3)})),
                           mapped(drawing.figure, [&](Vec2 p) { return window.toRaster(p); })};
  example.owners.resize(example.patches.size());
  std::vector<double> nearest(example.patches.size(), Bounds::kFar);
  for (const LabelledStroke& stroke : drawing.strokes) {
    for (const InkSample& sample : resampled(stroke.ink, 2 * window.pixel())) {
      const Vec2 p = window.toRaster(sample.at);
      for (size_t patch = 0; patch < nearest.size(); ++patch) {
        const Vec2 gap = p - example.patches.anchors[patch];
        if (dot(gap, gap) >= nearest[patch]) continue;
        nearest[patch] = dot(gap, gap);
        example.owners[patch] = stroke.labels.front().second;
      }
    }
  }
  return example;
}

}  // namespace

std::vector<PrimitiveExample> pictureExamples(const Figure& figure, bool training, Random& random) {
  if (figure.empty() || figure.size() > kMostPrimitives) return {};
  // A few curves are soon learned.
  if (training && figure.size() < 5 && random.chance(0.7)) return {};
  const Figure varied =
      training && random.chance(0.7) ? lengthened(lengthened(figure, random), random) : figure;
  std::optional<PrimitiveExample> example;
  if (hasSpline(varied) || random.chance(0.2)) {
    example = pictureExample(drawByRandomHand(varied, random), random.uniform(1.2, 2.6));
  } else if (random.chance(0.12)) {
    example = pictureExample(drawShakily(varied, random.uniform(0, 0.4), random), random.uniform(1.2, 2.6));
  } else {
    example = shakyExample(varied, random);
  }
  if (!example || example->patches.size() == 0 || example->patches.size() > kMostPatches) return {};
  return {std::move(*example)};
}

}  // namespace inkcad
