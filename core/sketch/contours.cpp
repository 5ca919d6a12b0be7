#include "core/sketch/contours.h"

#include <array>

#include "core/geometry/curves.h"
#include "core/geometry/region.h"
#include "core/sketch/chaining.h"

namespace inkcad {

double toleranceOf(const Sketch& sketch) { return std::max(1e-7 * sketch.bounds().longSide(), 1e-12); }

std::vector<Contour> cutContours(const Sketch& sketch) {
  const double tolerance = 2 * toleranceOf(sketch);
  std::vector<Primitive> curves;
  for (const auto& [curve, copies] : distinctCurves(sketch, tolerance)) curves.push_back(curve);
  std::vector<Contour> contours = chained(curves, tolerance);

  // What lies inside a contour has a smaller box than it.
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < contours.size(); ++i) {
    const Vec2 size = boundsOf(contours[i].shapes).size();
    order.emplace_back(contours[i].closed ? size.x + size.y : 0, i);
  }
  std::ranges::sort(order);
  std::vector<Contour> sorted;
  sorted.reserve(order.size());
  for (const auto& [size, i] : order) sorted.push_back(std::move(contours[i]));
  return sorted;
}

std::vector<std::vector<size_t>> surroundings(std::span<const Contour> contours) {
  std::vector<Bounds> boxes;
  std::vector<Region> regions;
  for (const Contour& contour : contours) {
    boxes.push_back(boundsOf(contour.shapes));
    regions.emplace_back(contour.shapes);
  }
  std::vector<std::vector<size_t>> around(contours.size());
  forEachNearPair(boxes, 0, [&](size_t inner, size_t outer) {
    // One place could be just where the two touch.
    const auto inside = [&](double t) {
      return regions[outer].contains(pointAt(contours[inner].shapes.front(), t));
    };
    if (contours[outer].closed && std::ranges::count_if(std::array{0.2, 0.45, 0.8}, inside) >= 2)
      around[inner].push_back(outer);
  });
  for (std::vector<size_t>& outers : around) std::ranges::sort(outers);
  return around;
}

}  // namespace inkcad
