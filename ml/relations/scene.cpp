#include "ml/relations/scene.h"

namespace inkcad {
namespace {

// What distance counts for.
constexpr double kInLine = 0.5;
constexpr double kAlike = 0.4;

double remoteness(const Shape& old, const Bounds& oldBounds, const Shape& fresh, const Bounds& freshBounds) {
  const Vec2 gap = oldBounds.gapTo(freshBounds);
  const bool inLine = gap.x == 0 || gap.y == 0;
  const double ratio = oldBounds.longSide() / freshBounds.longSide();
  const bool alike = kindOf(old) == kindOf(fresh) && ratio > 0.75 && ratio < 1.33;
  return norm(gap) * (inLine ? kInLine : 1) * (alike ? kAlike : 1) +
         0.02 * distance(oldBounds.center(), freshBounds.center());
}

}  // namespace

Scene sceneOf(const Sketch& sketch, std::span<const Id> fresh, std::span<const Id> old) {
  Scene scene{.sketch = sketch, .ids = {old.begin(), old.end()}};
  if (old.size() > kMostContext) {
    std::vector<std::pair<Shape, Bounds>> news;
    Bounds allNew;
    for (const Id id : fresh)
      allNew.add(news.emplace_back(sketch.shape(id), boundsOf(sketch.shape(id))).second);
    std::vector<std::pair<double, Id>> ranked;  // A heap of the nearest so far.
    for (const Id id : old) {
      const Shape& shape = sketch.shape(id);
      const Bounds bounds = boundsOf(shape);
      if (ranked.size() == kMostContext &&
          kInLine * kAlike * norm(bounds.gapTo(allNew)) > ranked.front().first)
        continue;
      double nearest = Bounds::kFar;
      for (const auto& [other, otherBounds] : news) {
        nearest = std::min(nearest, remoteness(shape, bounds, other, otherBounds));
      }
      ranked.emplace_back(nearest, id);
      std::ranges::push_heap(ranked);
      if (ranked.size() <= kMostContext) continue;
      std::ranges::pop_heap(ranked);
      ranked.pop_back();
    }
    scene.ids.resize(kMostContext);
    for (size_t i = 0; i < kMostContext; ++i) scene.ids[i] = ranked[i].second;
    std::ranges::sort(scene.ids);
  }
  scene.oldCount = scene.ids.size();
  scene.ids.insert(scene.ids.end(), fresh.begin(), fresh.end());
  Bounds bounds;
  for (const Id id : scene.ids) bounds.add(boundsOf(sketch.shape(id)));
  scene.size = bounds.longSide() > 0 ? bounds.longSide() : 1;
  return scene;
}

}  // namespace inkcad
