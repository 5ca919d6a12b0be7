#include "tests/bench/inputs.h"

#include <utility>

#include "core/edit/copies.h"
#include "core/solver/component.h"

#include "ml/training/generator/figure_source.h"
#include "ml/training/hand/hand.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

using enum ConstraintType;

Vec2 cellOf(std::int64_t index, std::int64_t across) {
  const auto [row, column] = std::div(index, across);
  return {static_cast<double>(column), static_cast<double>(row)};
}

}  // namespace

Sketch tiledParts(std::int64_t primitives) {
  Random random(7);
  Sketch sketch;
  std::optional<Ref> previous;
  const auto across = static_cast<std::int64_t>(std::sqrt(primitives / 6)) + 1;
  for (std::int64_t tile = 0; std::cmp_less(sketch.primitiveCount(), primitives);) {
    Sketch part = generatedSketch(random);
    const auto hasPoints = [](const Primitive& p) { return !pointsOf(p.id, p.shape).empty(); };
    if (std::cmp_greater(sketch.primitiveCount() + part.primitiveCount(), primitives) ||
        !std::ranges::all_of(part.primitives(), hasPoints))
      continue;
    part.transform(0.6);
    const auto first = static_cast<Id>(sketch.primitiveCount());
    sketch = paste(sketch, part, cellOf(tile++, across) * 80 + Vec2{50, 50}).sketch;
    for (const Component& component : componentsOf(part)) {
      const Id id = first + component.mobiles.front().id;
      const Ref point = pointsOf(id, sketch.shape(id)).front();
      if (previous) {
        const double gap = distance(sketch.position(point), sketch.position(*previous));
        sketch.add(Constraint{gap > 1e-6 ? Distance : Coincident, {*previous, point}, gap});
      }
      previous = point;
    }
  }
  return sketch;
}

Sketch linkedPlates(std::int64_t primitives) {
  Sketch plate = filletedPlate();
  const Id left = plate.add(Primitive{Circle{{25, 30}, 6}});
  const Id right = plate.add(Primitive{Circle{{90, 50}, 6}});
  plate.add(Constraint{Equal, {{left}, {right}}});
  plate.add(Constraint{Concentric, {{right}, {4}}});
  plate.add(Constraint{Diameter, {{left}}, 12});
  plate.add(Constraint{Radius, {{2}}, 10});
  plate.add(Constraint{Length, {{1}}, 80});
  const auto across = static_cast<std::int64_t>(std::ceil(std::sqrt(primitives / 10)));
  Sketch sketch;
  for (std::int64_t i = 0; i < primitives / 10; ++i) {
    const Vec2 cell = cellOf(i, across);
    sketch = paste(sketch, plate, {120 * cell.x, 80 * cell.y}).sketch;
    const auto first = static_cast<Id>(10 * i + 1);
    if (i % across > 0) sketch.add(Constraint{Horizontal, {{first - 10, Part::End}, {first, Part::Start}}});
    if (i >= across)
      sketch.add(
          Constraint{Vertical, {{first - 10 * static_cast<Id>(across), Part::Start}, {first, Part::Start}}});
    if (i > 0) sketch.add(Constraint{Equal, {{first - 8}, {first + 2}}});
  }
  return guessed(sketch);
}

Drawing inkedPlates(std::int64_t primitives) {
  constexpr int kSamples = 40;
  Drawing drawing{.sketch = linkedPlates(primitives), .trueSize = true};
  for (const Primitive& primitive : drawing.sketch.primitives()) {
    Stroke ink;
    for (int i = 0; i < kSamples; ++i) ink.push_back({pointAt(primitive.shape, 1.0 * i / kSamples), 8.0 * i});
    drawing.ink.add({std::make_shared<const Stroke>(std::move(ink)), {primitive.id}});
  }
  return drawing;
}

Stroke anyStroke(Random& random) {
  while (true) {
    const HandDrawing drawing = drawByRandomHand(FigureSource{}.sample(random), random);
    const LabelledStroke& stroke = drawing.strokes.front();
    if (stroke.labels.size() > 8 || boundsOf(stroke.ink).longSide() < 60) continue;
    Stroke ink = stroke.ink;
    for (InkSample& sample : ink) sample.at = sample.at - stroke.ink.front().at;
    return ink;
  }
}

}  // namespace inkcad::testing
