#include "ml/recognise/polygons.h"

#include "core/geometry/curves.h"
#include "core/sketch/contours.h"
#include "core/solver/gate.h"

namespace inkcad {
namespace {

constexpr size_t kFewestSides = 5;  // Equal sides and a right angle settle those with fewer.

/// How far the corners are from those of the nearest regular polygon, as a share of its radius.
double irregularityOf(const Contour& loop) {
  const auto count = static_cast<double>(loop.shapes.size());
  const double step = std::copysign(kTau / count, signedArea(loop.shapes));
  Vec2 centre;
  for (const Shape& side : loop.shapes) centre += startOf(side) / count;
  std::vector<Vec2> spokes;
  Vec2 mean;
  for (const Shape& side : loop.shapes) {
    spokes.push_back(rotated(startOf(side) - centre, -step * static_cast<double>(spokes.size())));
    mean += spokes.back() / count;
  }
  double squares = 0;
  for (const Vec2 spoke : spokes) squares += dot(spoke - mean, spoke - mean) / count;
  return std::sqrt(squares) / norm(mean);
}

/// Loops of lines, with the sketch's own ids.
std::vector<Contour> polygonsAmong(const Sketch& sketch, std::span<const Id> ids) {
  Sketch lines;
  std::vector<Id> originals;
  for (const Id id : ids) {
    if (!isLine(sketch.shape(id))) continue;
    lines.add(*sketch.findPrimitive(id));
    originals.push_back(id);
  }
  std::vector<Contour> loops = originals.size() < kFewestSides ? std::vector<Contour>{} : cutContours(lines);
  std::erase_if(loops, [](const Contour& loop) { return !loop.closed || loop.shapes.size() < kFewestSides; });
  for (Contour& loop : loops) {
    for (Id& id : loop.primitives) id = originals[id - 1];
  }
  return loops;
}

}  // namespace

Sketch withRegularPolygons(Sketch sketch, const Scene& scene, std::span<const Mobile> mobiles) {
  using enum ConstraintType;
  const auto isNew = [&](Id id) {
    return std::ranges::count(std::span(scene.ids).subspan(scene.oldCount), id) > 0;
  };
  for (const Contour& loop : polygonsAmong(sketch, scene.ids)) {
    const std::vector<Id>& sides = loop.primitives;
    const auto count = static_cast<double>(sides.size());
    // The more sides, the less it takes to make some plainly longer than others.
    if (std::ranges::none_of(sides, isNew) || irregularityOf(loop) > (scene.pixel > 0 ? 0.5 : 0.35) / count)
      continue;
    std::vector<Proposal> proposals;
    for (size_t i = 1; i < sides.size(); ++i) {
      proposals.push_back({{Equal, {{sides[0]}, {sides[i]}}}, 3, 0});
      proposals.push_back({{Angle, {{sides[i - 1]}, {sides[i]}}, 180 - 360 / count}, 3, 1});
    }
    const Sketch trial = admit(sketch, mobiles, proposals);
    const std::vector<Contour> after = polygonsAmong(trial, sides);
    if (after.size() == 1 && irregularityOf(after.front()) < 1e-6) sketch = trial;
  }
  return sketch;
}

}  // namespace inkcad
