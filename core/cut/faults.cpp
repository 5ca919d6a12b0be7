#include "core/cut/faults.h"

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

}  // namespace

Faults faultsOf(const Arrangement& arrangement) {
  Faults faults{.crossings = arrangement.crossings()};
  for (size_t vertex = 0; vertex < arrangement.vertices().size(); ++vertex) {
    if (arrangement.fanAt(vertex).size() == 1) faults.openEnds.push_back(arrangement.vertices()[vertex]);
  }
  const auto curveOf = [&](HalfEdge half) -> const CutCurve& {
    return arrangement.curves()[arrangement.edgeOf(half).curve];
  };
  const auto isDoubled = [&](HalfEdge half) {
    return arrangement.edgeOf(half).overlaid || curveOf(half).copies > 1;
  };
  for (const std::vector<HalfEdge>& run :
       arrangement.runs(isDoubled, [](HalfEdge, HalfEdge) { return true; })) {
    const CutCurve& curve = curveOf(run.front());
    const Stop from = arrangement.edgeOf(run.front()).from;
    const Stop to = arrangement.edgeOf(run.back()).to;
    const double length = curve.chain.length();
    faults.overlaps.push_back(from.vertex == to.vertex
                                  ? curve.primitive.shape
                                  : partOf(curve.primitive.shape, from.along / length,
                                           to.along / length + (to.along < from.along ? 1 : 0)));
  }
  return faults;
}

Faults faultsOf(const Sketch& sketch) { return faultsOf(Arrangement(sketch)); }

std::vector<Id> unsizedCurves(Sketch sketch) {
  std::vector<Primitive> curves;
  std::ranges::copy_if(sketch.primitives(), std::back_inserter(curves), isCut);
  if (curves.empty()) return {};
  pinDown(sketch, curves.front());
  // The analysis has a cost for each separate part, and imported sketches have thousands of loose curves.
  std::unordered_set<Id> constrained;
  for (const Constraint& constraint : sketch.constraints()) {
    for (const Ref ref : constraint.refs) constrained.insert(ref.primitive);
  }
  std::vector<Id> loose;
  for (const Primitive& curve : curves) {
    if (!constrained.contains(curve.id)) loose.push_back(curve.id);
  }
  sketch.removePrimitives(loose);
  const Freedom freedom = analyse(sketch);
  std::vector<Id> unsized;
  for (const Primitive& curve : curves) {
    if (!freedom.defined.contains(curve.id)) unsized.push_back(curve.id);
  }
  return unsized;
}

}  // namespace inkcad
