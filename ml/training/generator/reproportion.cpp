#include "ml/training/generator/reproportion.h"

namespace inkcad {
namespace {

bool isLevelOrUpright(const Shape& shape) {
  const Vec2 size = boundsOf(shape).size();
  return isLine(shape) && std::min(size.x, size.y) < 1e-9 * std::max(size.x, size.y);
}

/// Cuts the figure at two places either side of its middle and pulls the outer parts away, if the cuts cross
/// only level lines.
Figure widened(Figure figure, Random& random) {
  const Bounds bounds = boundsOf(figure);
  const double middle = bounds.center().x;
  const double reach = bounds.size().x * random.uniform(0.01, 0.49);
  const auto sideOf = [&](double x) { return x < middle - reach ? -1 : (x > middle + reach ? 1 : 0); };
  const bool clear = std::ranges::all_of(figure, [&](const Primitive& primitive) {
    const Bounds own = boundsOf(primitive.shape);
    return sideOf(own.min.x) == sideOf(own.max.x) || isLevelOrUpright(primitive.shape);
  });
  if (!clear) return figure;
  const double gain = bounds.longSide() * random.uniform(0.02, 0.2);
  return mapped(std::move(figure), [&](Vec2 p) { return p + Vec2{gain * sideOf(p.x), 0}; });
}

}  // namespace

Figure reproportioned(Figure figure, Random& random) {
  const bool square = std::ranges::all_of(figure, [](const Primitive& primitive) {
    return kindOf(primitive.shape) == Kind::Point || isLevelOrUpright(primitive.shape);
  });
  if (square && random.chance(0.6)) {
    const double stretch = random.logUniform(0.6, 1.6);
    return mapped(std::move(figure), [&](Vec2 p) { return Vec2{p.x * stretch, p.y}; });
  }
  for (int axis = 0; axis < 2; ++axis) figure = mapped(widened(std::move(figure), random), leftOf<double>);
  return figure;
}

}  // namespace inkcad
