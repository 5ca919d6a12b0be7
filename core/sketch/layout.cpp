#include "core/sketch/layout.h"

#include "core/geometry/curves.h"
#include "core/geometry/region.h"
#include "core/sketch/contours.h"

namespace inkcad {
namespace {

/// Of a curve's length. Curves that leave a joint nearly tangent meet again within a hair of it.
constexpr double kAtTheEnd = 1e-3;

/// For each pair of solid curves, the number of places where they meet away from their ends.
std::map<std::pair<Id, Id>, int> crossingsOf(const Sketch& sketch) {
  const double tolerance = toleranceOf(sketch);
  std::vector<Primitive> curves;
  std::ranges::copy_if(sketch.primitives(), std::back_inserter(curves), isCut);
  std::map<std::pair<Id, Id>, int> found;
  std::vector<Bounds> boxes;
  for (const Primitive& curve : curves) {
    boxes.push_back(boundsOf(curve.shape));
    if (const auto* spline = std::get_if<Spline>(&curve.shape))
      found[{curve.id, curve.id}] = static_cast<int>(selfCrossings(*spline).size());
  }
  forEachNearPair(boxes, 2 * tolerance, [&](size_t i, size_t k) {
    for (const Vec2 at : crossings(curves[i].shape, curves[k].shape, tolerance)) {
      const auto endsHere = [&](const Shape& curve) {
        return hasEnds(curve) && std::min(distance(at, startOf(curve)), distance(at, endOf(curve))) <
                                     kAtTheEnd * lengthOf(curve);
      };
      if (!endsHere(curves[i].shape) && !endsHere(curves[k].shape)) ++found[{curves[i].id, curves[k].id}];
    }
  });
  return found;
}

double widestGapOf(std::span<const Shape> loop) {
  double widest = 0;
  for (size_t i = 0; i < loop.size(); ++i)
    widest = std::max(widest, distance(endOf(loop[i]), startOf(loop[(i + 1) % loop.size()])));
  return widest;
}

}  // namespace

Layout::Layout(const Sketch& sketch) : crossings_(crossingsOf(sketch)) {
  for (const Contour& contour : cutContours(sketch)) {
    Path& path = paths_.emplace_back(Path{contour.primitives});
    for (size_t i = 0; i < contour.shapes.size(); ++i) {
      const Shape& own = sketch.shape(contour.primitives[i]);
      path.forward.push_back(dot(tangentAt(contour.shapes[i], 0.5), tangentAt(own, 0.5)) > 0);
    }
  }
  const std::vector<std::vector<Shape>> shapes = shapesIn(sketch);
  const double tolerance = toleranceOf(sketch);
  std::map<Id, size_t> pathOf;
  for (size_t i = 0; i < paths_.size(); ++i) {
    paths_[i].closed = widestGapOf(shapes[i]) < 10 * tolerance;
    paths_[i].counterClockwise = signedArea(shapes[i]) > 0;
    for (const Id curve : paths_[i].curves) pathOf[curve] = i;
  }
  for (const auto& [pair, count] : crossings_) {
    const auto path = pathOf.find(pair.first);
    if (count > 0 && path != pathOf.end() && pathOf.contains(pair.second) &&
        path->second == pathOf[pair.second])
      paths_[path->second].counterClockwise.reset();
  }
  nesting_ = nestingOf(shapes);
}

Layout::Change Layout::changeIn(const Sketch& moved) const {
  Change change;
  const std::vector<std::vector<Shape>> shapes = shapesIn(moved);
  const double tolerance = toleranceOf(moved);
  for (size_t i = 0; i < paths_.size(); ++i) {
    if (!paths_[i].closed) continue;
    if (widestGapOf(shapes[i]) > 100 * tolerance) {
      ++change.faults;
    } else if (paths_[i].counterClockwise == (signedArea(shapes[i]) < 0)) {
      change.insideOut = true;
    }
  }
  for (const auto& [pair, count] : crossingsOf(moved)) {
    const auto before = crossings_.find(pair);
    if (count > (before == crossings_.end() ? 0 : before->second)) ++change.faults;
  }
  std::vector<std::pair<size_t, size_t>> strayed;
  std::ranges::set_symmetric_difference(nesting_, nestingOf(shapes), std::back_inserter(strayed));
  change.faults += static_cast<int>(strayed.size());
  return change;
}

std::vector<std::vector<Shape>> Layout::shapesIn(const Sketch& sketch) const {
  std::vector<std::vector<Shape>> all;
  for (const Path& path : paths_) {
    std::vector<Shape>& shapes = all.emplace_back();
    for (size_t i = 0; i < path.curves.size(); ++i) {
      const Shape& shape = sketch.shape(path.curves[i]);
      shapes.push_back(path.forward[i] ? shape : reversed(shape));
    }
  }
  return all;
}

Layout::Pairs Layout::nestingOf(std::span<const std::vector<Shape>> shapes) const {
  std::vector<Bounds> boxes;
  std::vector<Region> regions;
  for (const std::vector<Shape>& path : shapes) {
    boxes.push_back(boundsOf(path));
    regions.emplace_back(path);
  }
  Pairs nesting;
  forEachNearPair(boxes, 0, [&](size_t a, size_t b) {
    for (const auto& pair : {std::pair{a, b}, {b, a}}) {
      // One place could be just where the two touch.
      const auto inside = [&](double t) {
        return regions[pair.second].contains(pointAt(shapes[pair.first].front(), t));
      };
      if (paths_[pair.second].closed && std::ranges::count_if(std::array{0.2, 0.45, 0.8}, inside) >= 2)
        nesting.insert(pair);
    }
  });
  return nesting;
}

}  // namespace inkcad
