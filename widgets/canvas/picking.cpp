#include "widgets/canvas/picking.h"

#include "core/ink/stroke.h"

namespace inkcad {
namespace {

constexpr double kReach = 7;  // Pixels.

}  // namespace

Selection pickAt(const Sketch& sketch, std::span<const Glyph> glyphs, const Viewport& viewport, QPointF at) {
  for (const Glyph& glyph : glyphs) {
    if (glyph.box.contains(at)) return {.constraints = {glyph.constraint}};
  }
  Selection picked;
  double nearest = kReach;
  for (const Primitive& primitive : sketch.primitives()) {
    // A point that lies on a curve must be able to win.
    const double headStart = kindOf(primitive.shape) == Kind::Point ? kReach / 2 : 0;
    const double pixels = distanceTo(primitive.shape, viewport.toSketch(at)) / viewport.pixel() - headStart;
    if (pixels >= nearest) continue;
    nearest = pixels;
    picked.primitives = {primitive.id};
  }
  return picked;
}

std::set<Id> primitivesCrossed(const Sketch& sketch, const Viewport& viewport, QPointF from, QPointF to) {
  const double reach = kReach / 2 * viewport.pixel();
  const Stroke path = resampled({{viewport.toSketch(from)}, {viewport.toSketch(to)}}, reach);
  std::set<Id> crossed;
  for (const Primitive& primitive : sketch.primitives()) {
    const auto touches = [&](const InkSample& sample) {
      return distanceTo(primitive.shape, sample.at) < reach;
    };
    if (std::ranges::any_of(path, touches)) crossed.insert(primitive.id);
  }
  return crossed;
}

}  // namespace inkcad
