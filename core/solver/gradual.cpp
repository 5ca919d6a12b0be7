#include "core/solver/gradual.h"

#include "core/solver/system.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr int kIterations = 60;
constexpr int kMostSteps = 90;
constexpr int kMostFailuresInARow = 4;
constexpr double kFirstStep = 0.14;  // The logarithm of a length's ratio, or radians.

/// Ties each curve's size to a circle of its own that is slow to give way.
void addSizeKeepers(Sketch& sketch, Component& component) {
  const double extent = boundsOf(sketch, component.mobiles).longSide();
  const auto keep = [&](Id id) {
    const Shape shape = sketch.shape(id);
    const double size = isRound(shape) ? circleOf(shape).radius : lengthOf(shape);
    const double give = std::clamp(2 * size / extent, 1e-3, isRound(shape) ? 0.02 : 2.0);
    component.mobiles.push_back({sketch.add(Primitive{Circle{startOf(shape), size}}), give});
    component.constraints.push_back({Equal, {{id}, {component.mobiles.back().id}}});
  };
  for (size_t i = component.mobiles.size(); i-- > 0;) {
    const Id id = component.mobiles[i].id;
    const Shape shape = sketch.shape(id);
    if (isLine(shape) || isRound(shape)) keep(id);
    // An arc can also vanish with its radius unchanged.
    if (kindOf(shape) != Kind::Arc || distance(startOf(shape), endOf(shape)) > 1.3 * circleOf(shape).radius)
      continue;
    const Id chord = sketch.add(Primitive{Line{startOf(shape), endOf(shape)}});
    component.mobiles.push_back({chord});
    for (const Part end : {Part::Start, Part::End})
      component.constraints.push_back({Coincident, {{id, end}, {chord, end}}});
    keep(chord);
  }
}

/// The steps have only moved towards the values; this lands on them. What had to shrink to next to
/// nothing on the way has collapsed after all.
std::optional<Sketch> landed(const Sketch& start, const Sketch& near, const Component& component,
                             double way) {
  System system(near, component.mobiles, component.constraints);
  if (!system.solve(kIterations)) return {};
  Sketch moved = system.sketch();
  const auto collapsed = [&](const Mobile& mobile) {
    return lengthOf(moved.shape(mobile.id)) < 0.01 * std::exp(-way) * lengthOf(start.shape(mobile.id));
  };
  if (std::ranges::any_of(component.mobiles, collapsed)) return {};
  return moved;
}

std::optional<Sketch> takeStep(const Sketch& sketch, const Component& component, Swing swing) {
  Sketch kept = sketch;
  Component keeping = component;
  addSizeKeepers(kept, keeping);
  const auto swung = std::ranges::find(keeping.constraints, swing.dimension, &Constraint::id);
  if (swing.dimension != 0) {
    const auto along = [&](size_t i) { return tangentAt(sketch.shape(swung->refs[i].primitive), 0); };
    swung->value = degrees(std::abs(angleBetween(along(0), along(1))));
  }
  System system(kept, keeping.mobiles, keeping.constraints);
  if (swing.dimension != 0)
    system.turn(static_cast<size_t>(swung - keeping.constraints.begin()), swing.angle);
  if (!system.solve(kIterations)) return {};
  Sketch moved = withShapesOf(sketch, system.sketch(), component);
  if (!isSmallStep(sketch, moved, component.mobiles)) return {};
  return moved;
}

}  // namespace

bool isSmallStep(const Sketch& before, const Sketch& after, std::span<const Mobile> mobiles) {
  constexpr double kLeastShare = 0.3;
  return std::ranges::all_of(mobiles, [&](const Mobile& mobile) {
    const Shape& was = before.shape(mobile.id);
    const Shape& is = after.shape(mobile.id);
    if (isDegenerate(is) || lengthOf(is) < kLeastShare * lengthOf(was)) return false;
    if (!hasEnds(was) || isSpline(was)) return true;
    const auto* arc = std::get_if<Arc>(&is);
    return dot(endOf(was) - startOf(was), endOf(is) - startOf(is)) > 0 &&
           (arc == nullptr || arc->height * std::get<Arc>(was).height > 0);
  });
}

std::optional<Sketch> solveGradually(const Sketch& sketch, const Component& component, Swing swing) {
  std::vector<double> starts;
  double way = std::abs(swing.angle);
  for (const Constraint& goal : component.constraints) {
    starts.push_back(isLinearSize(goal.type) ? std::max(measure(sketch, goal), 1e-6 * goal.value) : 0);
    if (starts.back() > 0) way = std::max(way, std::abs(std::log(goal.value / starts.back())));
  }
  const double first = kFirstStep / std::max(way, kFirstStep);
  Sketch moved = sketch;
  Component partway = component;
  double done = 0;
  double step = first;
  for (int attempt = 0, failures = 0; attempt < kMostSteps && failures < kMostFailuresInARow; ++attempt) {
    const double next = std::min(1.0, done + step);
    for (size_t i = 0; i < starts.size(); ++i) {
      const double goal = component.constraints[i].value;
      if (starts[i] > 0) partway.constraints[i].value = goal * std::pow(starts[i] / goal, 1 - next);
    }
    if (auto further = takeStep(moved, partway, {swing.dimension, swing.angle * (next - done)})) {
      if (next == 1) return landed(sketch, *further, component, way);
      moved = std::move(*further);
      done = next;
      step = std::min(1.4 * step, 2.5 * first);
      failures = 0;
    } else {
      step = (next - done) / 3;
      failures += way < 1e-6 ? kMostFailuresInARow : 1;
    }
  }
  return {};
}

}  // namespace inkcad
