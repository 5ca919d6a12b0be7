#include "widgets/canvas/picking.h"

#include "core/geometry/curves.h"

namespace inkcad {

std::optional<Ref> geometryAt(const Sketch& sketch, const Viewport& viewport, QPointF at,
                              const std::function<bool(Ref)>& wanted) {
  const Vec2 place = viewport.toSketch(at);
  std::optional<Ref> picked;
  double nearest = Bounds::kFar;
  const auto consider = [&](Ref ref, double millimetres, double headStart) {
    const double pixels = millimetres / viewport.pixel();
    if (pixels >= kPickReach || pixels - headStart >= nearest || (wanted && !wanted(ref))) return;
    nearest = pixels - headStart;
    picked = ref;
  };
  for (const Primitive& primitive : sketch.primitives()) {
    // On something small, its points must leave some of the curve to be picked.
    const double pixels = lengthOf(primitive.shape) / viewport.pixel();
    const double handicap = primitive.construction ? 0.5 : 0;
    if (pixels > 0) consider({primitive.id}, distanceTo(primitive.shape, place), -handicap);
    for (const Ref point : pointsOf(primitive.id, primitive.shape)) {
      const double headStart =
          pixels == 0 ? kPickReach : std::min(kPickReach - 0.1, pixels / (isEnd(point) ? 4 : 30));
      consider(point, distance(positionOf(primitive.shape, point.part), place), headStart - handicap);
    }
  }
  consider({kOrigin}, norm(place), kPickReach / 2);
  return picked;
}

Selection pickAt(const Sketch& sketch, const Marks& marks, const Viewport& viewport, QPointF at) {
  for (const Label& label : marks.labels) {
    if (label.box.contains(at)) return {.constraints = {label.dimension.id}};
  }
  for (const Glyph& glyph : marks.glyphs) {
    if (glyph.box.contains(at)) return {.constraints = {glyph.constraint}};
  }
  const std::optional ref = geometryAt(sketch, viewport, at);
  return ref ? Selection{{*ref}} : Selection{};
}

std::vector<Snip> crossedBetween(const Sketch& sketch, const Viewport& viewport, QPointF from, QPointF to) {
  const Line path{viewport.toSketch(from), viewport.toSketch(to)};
  const Bounds bounds = boundsOf(path);
  std::vector<Snip> crossed;
  for (const Primitive& primitive : sketch.primitives()) {
    if (norm(boundsOf(primitive.shape).gapTo(bounds)) > kPickReach * viewport.pixel()) continue;
    if (kindOf(primitive.shape) == Kind::Point &&
        distanceTo(path, startOf(primitive.shape)) < kPickReach / 2 * viewport.pixel()) {
      crossed.push_back({primitive.id, startOf(primitive.shape)});
    }
    if (from == to) continue;
    for (const Vec2 at : crossings(primitive.shape, path, 1e-3 * viewport.pixel()))
      crossed.push_back({primitive.id, at});
  }
  return crossed;
}

std::vector<Id> primitivesIn(const Sketch& sketch, const Bounds& box, bool touching) {
  const std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}, box.min};
  std::vector<Id> found;
  for (const Primitive& primitive : sketch.primitives()) {
    const Bounds bounds = boundsOf(primitive.shape);
    if (bounds.gapTo(box) != Vec2{}) continue;
    bool taken =
        box.gapTo({bounds.min, bounds.min}) == Vec2{} && box.gapTo({bounds.max, bounds.max}) == Vec2{};
    for (size_t side = 0; touching && !taken && side < 4; ++side) {
      taken =
          !crossings(primitive.shape, Line{corners[side], corners[side + 1]}, 1e-9 * box.longSide()).empty();
    }
    if (taken) found.push_back(primitive.id);
  }
  return found;
}

}  // namespace inkcad
