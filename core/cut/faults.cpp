#include "core/cut/faults.h"

#include <map>

#include "core/geometry/curves.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"

namespace inkcad {
namespace {

using enum ConstraintType;

/// Holds the sketch still as a whole, in the ways in which nothing else does.
void pinDown(Sketch& sketch, const Primitive& first) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(sketch.constraints(), test); };
  if (any([](const Constraint& c) { return c.type == Fix; })) return;
  const bool levelled = any([](const Constraint& c) {
    return !c.driven && (c.type == Horizontal || c.type == Vertical || c.type == Quadrant ||
                         c.direction != Direction::Direct);
  });
  const bool anchored = any([](const Constraint& c) { return !c.driven && touches(c, kOrigin); });
  const std::vector<Ref> own = pointsOf(first.id, first.shape);
  if (own.empty()) return;
  const Ref pivot = anchored ? Ref{} : own.front();
  if (!anchored) sketch.add(Constraint{Fix, {pivot}});
  if (levelled) return;
  Ref far = pivot;
  const auto span = [&](Ref ref) { return sketch.position(ref) - sketch.position(pivot); };
  for (const Primitive& primitive : sketch.primitives() | std::views::filter(isCut)) {
    for (const Ref point : pointsOf(primitive.id, primitive.shape))
      far = norm(span(point)) > norm(span(far)) ? point : far;
  }
  if (far == pivot) return;
  Constraint bearing{.type = Distance,
                     .refs = {pivot, far},
                     .direction = std::abs(span(far).x) > std::abs(span(far).y) ? Direction::Vertical
                                                                                : Direction::Horizontal};
  bearing.value = measure(sketch, bearing);
  sketch.add(bearing);
}

/// `met` has, for each end, the other curves that end there.
void addOwnFaults(const Primitive& curve, std::map<Ref, std::vector<Id>>& met, double tolerance,
                  Faults& faults) {
  if (const auto* spline = std::get_if<Spline>(&curve.shape)) {
    for (const Vec2 at : selfCrossings(*spline)) faults.crossings.push_back({curve.id, curve.id, at});
    if (distance(startOf(curve.shape), endOf(curve.shape)) <= tolerance) return;
  }
  for (const Ref end : pointsOf(curve.id, curve.shape) | std::views::filter(isEnd)) {
    const std::vector<Id>& others = met[end];
    const Vec2 at = positionOf(curve.shape, end.part);
    if (others.empty()) faults.openEnds.push_back(at);
    if (others.size() > 1 && curve.id < std::ranges::min(others))
      faults.crossings.push_back({curve.id, std::ranges::min(others), at});
  }
}

}  // namespace

Faults faultsOf(const Sketch& sketch) {
  const double tolerance = toleranceOf(sketch);
  std::vector<Primitive> curves;
  std::ranges::copy_if(sketch.primitives(), std::back_inserter(curves), isCut);
  std::vector<Bounds> boxes;
  for (const Primitive& curve : curves) boxes.push_back(boundsOf(curve.shape));

  Faults faults;
  std::map<Ref, std::vector<Id>> met;
  forEachNearPair(boxes, 2 * tolerance, [&](size_t i, size_t k) {
    const Primitive& a = curves[i];
    const Primitive& b = curves[k];
    std::ranges::copy(overlaps(a.shape, b.shape, tolerance), std::back_inserter(faults.overlaps));
    std::vector<Vec2> places = crossings(a.shape, b.shape, tolerance);
    for (const Part aEnd : {Part::Start, Part::End}) {
      for (const Part bEnd : {Part::Start, Part::End}) {
        const Vec2 at = positionOf(a.shape, aEnd);
        if (!hasEnds(a.shape) || !hasEnds(b.shape) || distance(at, positionOf(b.shape, bEnd)) > tolerance)
          continue;
        met[{a.id, aEnd}].push_back(b.id);
        met[{b.id, bEnd}].push_back(a.id);
        // Curves that leave a joint nearly tangent cross again within a hair of it.
        std::erase_if(places, [&](Vec2 p) { return distance(p, at) < 1e4 * tolerance; });
      }
    }
    for (const Vec2 at : places) faults.crossings.push_back({a.id, b.id, at});
  });
  for (const Primitive& curve : curves) addOwnFaults(curve, met, tolerance, faults);
  return faults;
}

std::vector<Id> unsizedCurves(Sketch sketch) {
  std::vector<Primitive> curves;
  std::ranges::copy_if(sketch.primitives(), std::back_inserter(curves), isCut);
  if (curves.empty()) return {};
  pinDown(sketch, curves.front());
  const Freedom freedom = analyse(sketch);
  std::vector<Id> unsized;
  for (const Primitive& curve : curves) {
    if (!freedom.defined.contains(curve.id)) unsized.push_back(curve.id);
  }
  return unsized;
}

}  // namespace inkcad
