#include "core/solver/reach.h"

#include <set>

#include "core/geometry/curves.h"
#include "core/median.h"
#include "core/sketch/contours.h"
#include "core/sketch/dimension.h"
#include "core/sketch/layout.h"
#include "core/solver/corner_alone.h"
#include "core/solver/equations.h"
#include "core/solver/gradual.h"
#include "core/solver/row_space.h"
#include "core/solver/solver.h"
#include "core/solver/strain.h"

namespace inkcad {
namespace {

using enum ConstraintType;

// A curve should change by a ratio between 1 and the goals' own. It is distorted if it is this far outside.
// A radius is the easier to see, and fillets and holes are seldom meant to change at all.
constexpr double kLengthLeeway = 2;
constexpr double kRadiusLeeway = 1.5;

constexpr size_t kMostRetried = 300;  // Primitives; for more, every way in turn would hold up a refusal.

// Lines this near in length, such as those either side of a notch, look as if they belong together.
constexpr double kAlike = 0.8;

/// What a way of meeting the goals does to the part, the worst first.
struct Harm {
  int faults = 0;
  int distorted = 0;
  auto operator<=>(const Harm&) const = default;
};

/// The place that the constraints hold still, if there is one.
std::optional<Vec2> heldPlaceOf(const Sketch& sketch, const Component& component) {
  for (const Constraint& c : component.constraints) {
    if (c.type == Fix) return sketch.position(c.refs[0]);
    if (touches(c, kOrigin)) return Vec2{};
  }
  return {};
}

/// Least movement shares a change out, so a plate would give way a little to its hole. This takes the
/// component back by the movement that most of it has in common.
Sketch withoutDrift(const Sketch& before, Sketch after, const Component& component) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Mobile& mobile : component.mobiles) {
    for (const Ref point : pointsOf(mobile.id, before.shape(mobile.id))) {
      xs.push_back(before.position(point).x - after.position(point).x);
      ys.push_back(before.position(point).y - after.position(point).y);
    }
  }
  if (xs.empty() || heldPlaceOf(before, component)) return after;
  const Vec2 back{medianOf(xs), medianOf(ys)};
  std::vector<Primitive> shapes;
  for (const Mobile& mobile : component.mobiles)
    shapes.push_back({.shape = translated(after.shape(mobile.id), back), .id = mobile.id});
  after.setShapes(std::move(shapes));
  return after;
}

/// The largest angle by which the start of a curve has turned.
double turnIn(const Sketch& before, const Sketch& after, const Component& component) {
  double turn = 0;
  for (const Mobile& mobile : component.mobiles) {
    const Shape& was = before.shape(mobile.id);
    if (!hasEnds(was)) continue;
    turn = std::max(turn, std::abs(angleBetween(tangentAt(was, 0), tangentAt(after.shape(mobile.id), 0))));
  }
  return turn;
}

/// Constraints that keep as much as the component leaves free: level directions, radii, and then lengths
/// from the shortest up, since a short line is more often a thickness.
std::vector<Constraint> keepersOf(const Sketch& sketch, Component component) {
  std::vector<Constraint> keepers = Strain(sketch, component).nearlyKept(sketch, 1e-9);
  std::ranges::stable_sort(keepers, {}, [](const Constraint& c) { return c.type == Length ? c.value : 0; });
  const size_t given = component.constraints.size();
  std::ranges::copy(keepers, std::back_inserter(component.constraints));
  return independentAfter(given, sketch, std::move(component));
}

/// `shared` has the change shared out among all lines. This gives it to the longest alone, so that an arm
/// grows longer and no thicker. Gives nothing if that is no different, or would bend the part.
std::optional<Sketch> withLongestGiving(const Sketch& sketch, const Sketch& shared, const Component& linked) {
  const auto gave = [&](const Sketch& moved, Id id) {
    return std::abs(lengthOf(moved.shape(id)) / lengthOf(sketch.shape(id)) - 1) > 1e-6;
  };
  const auto gaveNeedlessly = [&](const Constraint& c) {
    return c.type == Length && gave(shared, c.refs[0].primitive);
  };
  std::vector<Constraint> keepers = keepersOf(sketch, linked);
  const auto solveKeeping = [&]() -> std::optional<Sketch> {
    if (std::ranges::none_of(keepers, gaveNeedlessly)) return {};
    Component kept = linked;
    std::ranges::copy(keepers, std::back_inserter(kept.constraints));
    return solveGradually(sketch, kept);
  };
  std::optional moved = solveKeeping();
  if (!moved) return {};
  std::vector<double> given;
  for (const Mobile& mobile : linked.mobiles) {
    const Shape& was = sketch.shape(mobile.id);
    if (isLine(was) && gave(*moved, mobile.id)) given.push_back(lengthOf(was));
  }
  const auto sharesTheChange = [&](const Constraint& c) {
    return gaveNeedlessly(c) && std::ranges::any_of(given, [&](double length) {
             return std::min(length, c.value) > kAlike * std::max(length, c.value);
           });
  };
  if (std::erase_if(keepers, sharesTheChange) > 0) moved = solveKeeping();
  if (!moved || turnIn(sketch, *moved, linked) > turnIn(sketch, shared, linked) + 1e-6) return {};
  return moved;
}

/// With the components that lie in it or around it, such as its holes, and those that lie in these.
Component partAround(const Sketch& sketch, const Component& linked) {
  Bounds extent = boundsOf(sketch, linked.mobiles);
  const std::vector<Component> components = componentsOf(sketch);
  std::vector<Ref> members;
  for (int round = 0; round < 2; ++round) {
    const Bounds known = extent;
    for (const Component& component : components) {
      const Bounds own = boundsOf(sketch, component.mobiles);
      if (component.mobiles.empty() || own.gapTo(known) != Vec2{}) continue;
      extent.add(own);
      members.push_back({component.mobiles.front().id});
    }
  }
  return componentAround(sketch, members);
}

class Search {
 public:
  Search(const Sketch& sketch, std::span<const Constraint> goals)
      : sketch_(sketch), goals_(goals), layout_(sketch), linked_(componentAround(sketch, operandsOf(goals))) {
    for (const Constraint& goal : goals) {
      const std::optional ratio = logRatioOf(sketch, goal);
      if (!ratio) continue;
      ratios_.push_back(*ratio);
      least_ = std::min(least_, std::exp(*ratio));
      most_ = std::max(most_, std::exp(*ratio));
    }
  }

  std::optional<Reached> run() {
    const bool filletsOnly = std::ranges::all_of(goals_, isRadial, &Constraint::type) && tryCornersAlone();
    if (!best_) tryLinkedAlone();
    if (!isDone() && !filletsOnly && !ratios_.empty()) tryStretches();
    if (!best_) tryAtOnce();
    return best_;
  }

 private:
  bool isDone() const { return best_ && harm_ == Harm{}; }

  /// An earlier way changes less, so a later one must do less harm to take its place.
  void consider(std::optional<Sketch> moved) {
    if (!moved) return;
    const Layout::Change change = layout_.changeIn(*moved);
    const Harm harm{change.faults, ratios_.empty() ? 0 : distortedIn(*moved)};
    if (change.insideOut || (best_ && harm >= harm_)) return;
    // Fewer faults are not worth moving more: a hole that is thrown clear of its part crosses nothing.
    if (best_ && harm.faults > 0 && movedIn(*moved) > movedIn(best_->sketch)) return;
    best_ = {std::move(*moved), harm.faults == 0};
    harm_ = harm;
  }

  std::ptrdiff_t movedIn(const Sketch& moved) const {
    const double tolerance = toleranceOf(sketch_);
    return std::ranges::count_if(sketch_.primitives(), [&](const Primitive& was) {
      return std::ranges::any_of(pointsOf(was.id, was.shape), [&](Ref point) {
        return distance(sketch_.position(point), moved.position(point)) > tolerance;
      });
    });
  }

  int distortedIn(const Sketch& moved) const {
    const auto isOutside = [&](double ratio, double leeway) {
      return ratio < least_ / leeway || ratio > most_ * leeway;
    };
    return static_cast<int>(std::ranges::count_if(sketch_.primitives(), [&](const Primitive& was) {
      const Shape& is = moved.shape(was.id);
      return kindOf(is) != Kind::Point &&
             (isOutside(lengthOf(is) / lengthOf(was.shape), kLengthLeeway) ||
              (isRound(is) && isOutside(circleOf(is).radius / circleOf(was.shape).radius, kRadiusLeeway)));
    }));
  }

  /// Returns whether the goals are all the radii of fillets.
  bool tryCornersAlone() {
    const Fillets fillets(sketch_);
    if (!std::ranges::all_of(goals_, [&](const Constraint& goal) { return fillets.areSizedBy(goal); }))
      return false;
    const CornerAlone corners(sketch_, fillets, goals_);
    if (!corners.ties()) consider(corners.solve());
    return true;
  }

  Sketch inPlace(Sketch moved) const {
    std::set<Id> ids;
    for (const Mobile& mobile : linked_.mobiles) ids.insert(mobile.id);
    for (const Component& component : componentsOf(sketch_)) {
      if (!component.mobiles.empty() && ids.contains(component.mobiles.front().id))
        moved = withoutDrift(sketch_, std::move(moved), component);
    }
    return moved;
  }

  void tryLinkedAlone() {
    std::optional shared = solveGradually(sketch_, linked_);
    if (!shared) return;
    if (!ratios_.empty() && linked_.mobiles.size() <= kMostRetried) {
      if (std::optional moved = withLongestGiving(sketch_, *shared, linked_))
        consider(inPlace(std::move(*moved)));
    }
    if (!isDone()) consider(inPlace(std::move(*shared)));
  }

  /// Along the first goal that has a direction, and across it, by what the goals that way ask for.
  std::optional<Stretch> directedStretch(Vec2 centre) const {
    std::optional<Vec2> axis;
    std::array<std::vector<double>, 2> ratios;
    for (const Constraint& goal : goals_) {
      const std::optional ratio = logRatioOf(sketch_, goal);
      if (!ratio || isRadial(goal.type)) continue;
      const Vec2 way = spanOf(sketch_, goal, centre).along;
      if (!axis) axis = way;
      ratios.at(std::abs(dot(*axis, way)) > std::abs(cross(*axis, way)) ? 0 : 1).push_back(*ratio);
    }
    if (!axis) return {};
    return Stretch{centre, *axis, std::exp(medianOf(ratios[0])),
                   ratios[1].empty() ? 1 : std::exp(medianOf(ratios[1]))};
  }

  void tryStretches() {
    const auto centreOf = [&](const Component& component) {
      return heldPlaceOf(sketch_, component).value_or(boundsOf(sketch_, component.mobiles).center());
    };
    const double factor = std::exp(medianOf(ratios_));
    const auto scale = [&](const Component& component) {
      consider(solveGradually(sketch_, component, {centreOf(component), {1, 0}, factor, factor, factor}));
    };
    const Component part = partAround(sketch_, linked_);
    std::optional stretch = directedStretch(centreOf(part));
    if (stretch && (best_ || part.mobiles.size() <= kMostRetried)) {
      consider(solveGradually(sketch_, part, *stretch));
      stretch->radii = factor;
      if (!isDone()) consider(solveGradually(sketch_, part, *stretch));
    }
    if (!isDone()) scale(part);
    // Other parts go along only to stay clear of this one.
    if (!best_ || harm_.faults == 0 || part.mobiles.size() == sketch_.primitiveCount()) return;
    std::vector<Ref> all;
    for (const Primitive& primitive : sketch_.primitives()) all.push_back({primitive.id});
    scale(componentAround(sketch_, all));
  }

  /// One long step can pass a dead point at which small ones stop. A size must not be met by a tangle.
  void tryAtOnce() {
    Solution direct = solveDirectly(sketch_);
    if (direct.solved()) consider(std::move(direct.sketch));
    if (!isDone() && std::ranges::any_of(goals_, isDimension, &Constraint::type)) best_.reset();
  }

  const Sketch& sketch_;
  std::span<const Constraint> goals_;
  Layout layout_;
  Component linked_;
  std::vector<double> ratios_;  ///< Logarithms, for the goals that are lengths.
  double least_ = 1;
  double most_ = 1;
  std::optional<Reached> best_;
  Harm harm_;
};

}  // namespace

std::optional<Reached> reach(const Sketch& sketch, std::span<const Constraint> goals) {
  return Search(sketch, goals).run();
}

}  // namespace inkcad
