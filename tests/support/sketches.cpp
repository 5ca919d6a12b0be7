#include "tests/support/sketches.h"

#include <nlohmann/json.hpp>

#include "core/formats/sketch_json.h"
#include "ml/training/constraints/constraint_examples.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/generator/figure_source.h"

namespace inkcad::testing {

Sketch parseSketch(const std::string& json) { return sketchFromJson(nlohmann::json::parse(json)); }

Sketch filletedPlate() {
  using enum ConstraintType;
  Outline outline = rectangle({50, 30}, 100, 60);
  for (Corner& corner : outline) corner.fillet = 10;
  Figure figure;
  addOutline(figure, outline);
  std::ranges::rotate(figure, figure.begin() + 1);
  Sketch sketch = sketchOf(figure);
  for (Id id = 1; id <= 8; ++id) {
    const Id next = id % 8 + 1;
    sketch.add(Constraint{Coincident, {{id, Part::End}, {next, Part::Start}}});
    sketch.add(Constraint{Tangent, {{id}, {next}}});
    if (id % 2 == 1) sketch.add(Constraint{id % 4 == 1 ? Horizontal : Vertical, {{id}}});
    if (id % 2 == 0 && id > 2) sketch.add(Constraint{Equal, {{2}, {id}}});
  }
  return sketch;
}

Sketch polygonSketch(const std::vector<Vec2>& corners) {
  using enum ConstraintType;
  Sketch sketch;
  const auto count = static_cast<Id>(corners.size());
  for (Id i = 0; i < count; ++i) sketch.add(Primitive{Line{corners[i], corners[(i + 1) % count]}});
  for (Id id = 1; id <= count; ++id) {
    sketch.add(Constraint{Coincident, {{id, Part::End}, {id % count + 1, Part::Start}}});
    const Vec2 along = corners[id % count] - corners[id - 1];
    if (along.x * along.y == 0) sketch.add(Constraint{along.y == 0 ? Horizontal : Vertical, {{id}}});
  }
  return guessed(sketch);
}

Sketch rectangleSketch(double width, double height) {
  return polygonSketch({{0, 0}, {width, 0}, {width, height}, {0, height}});
}

Sketch guessed(Sketch sketch) {
  const Sketch before = sketch;
  for (Constraint constraint : before.constraints()) {
    constraint.inferred = true;
    sketch.replace(constraint);
  }
  return sketch;
}

Sketch generatedSketch(Random& random) {
  return constrainedSketchOf(mapped(FigureSource{}.sample(random), [](Vec2 p) { return p * 100; }));
}

Sketch shaken(const Sketch& sketch, double amount, Random& random) {
  Sketch result = sketch;
  for (const Primitive& primitive : sketch.primitives()) {
    result.setShape(primitive.id, disturbed(primitive.shape, amount, random));
  }
  return result;
}

size_t countOf(const Sketch& sketch, Kind kind) {
  return std::ranges::count(sketch.primitives(), kind,
                            [](const Primitive& primitive) { return kindOf(primitive.shape); });
}

size_t countOf(const Sketch& sketch, ConstraintType type) {
  return std::ranges::count(sketch.constraints(), type, &Constraint::type);
}

}  // namespace inkcad::testing
