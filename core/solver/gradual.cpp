#include "core/solver/gradual.h"

#include "core/geometry/curves.h"
#include "core/solver/row_space.h"
#include "core/solver/strain.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr int kIterations = 60;
constexpr int kMostSteps = 90;
constexpr int kMostFailuresInARow = 4;
constexpr double kFirstStep = 0.14;  // The logarithm of a length's ratio, or radians.
constexpr double kCaution = 1e-9;    // A small step needs no damping, which would soften the stand-ins.
constexpr double kSlack = 0.02;      // Of the way: well above the 400th that stiff stand-ins give.

/// A dimension on its way from what it measured to its value.
struct Goal {
  Constraint dimension;
  double start = 0;

  double way() const {
    return std::abs(dimension.type == Angle ? radians(dimension.value - start)
                                            : std::log(dimension.value / start));
  }

  Constraint at(double share) const {
    Constraint partway = dimension;
    partway.value = dimension.type == Angle ? std::lerp(start, dimension.value, share)
                                            : dimension.value * std::pow(start / dimension.value, 1 - share);
    return partway;
  }
};

/// Rounds stay round: they are carried along, and scaled as radii are.
Shape stretchedBy(const Shape& shape, const Stretch& stretch, double share) {
  const auto map = [&](Vec2 p) {
    const Vec2 arm = p - stretch.centre;
    return stretch.centre + stretch.axis * (dot(stretch.axis, arm) * std::pow(stretch.along, share)) +
           leftOf(stretch.axis) * (cross(stretch.axis, arm) * std::pow(stretch.across, share));
  };
  if (!isRound(shape)) return mapped(shape, map);
  const Vec2 middle = hasEnds(shape) ? lerp(startOf(shape), endOf(shape), 0.5) : circleOf(shape).center;
  const double factor = std::pow(stretch.radii, share);
  return translated(scaled(shape, factor), map(middle) - middle * factor);
}

/// A side that must slant, but stands exactly square, has no slope to say which way. This gives it one.
Shape nudged(const Shape& shape, Id id) {
  if (!isLine(shape)) return shape;
  const Vec2 aside = leftOf(endOf(shape) - startOf(shape)) * (1e-3 * std::sin(id * id));
  return Line{startOf(shape) - aside, endOf(shape) + aside};
}

class Journey {
 public:
  Journey(const Sketch& sketch, const Component& component, const Stretch& stretch)
      : start_(sketch), component_(component), stretch_(stretch), strain_(sketch, component) {
    steady_.mobiles = component.mobiles;
    for (const Constraint& c : component.constraints) {
      if (c.type == Fix && c.refs[0].part == Part::Whole) fixed_.insert(c.refs[0].primitive);
      const Goal goal{c, isDimension(c.type) ? std::max(measure(sketch, c), 1e-6 * c.value) : 0};
      if (isDimension(c.type) && goal.way() > 1e-9) {
        goals_.push_back(goal);
        way_ = std::max(way_, goal.way());
      } else {
        steady_.constraints.push_back(c);
      }
    }
    if (goals_.size() > 1) keepIndependentGoals();
  }

  std::optional<Sketch> make() const {
    const double first = kFirstStep / std::max(way_, kFirstStep);
    Sketch moved = start_;
    double done = 0;
    double step = first;
    for (int attempt = 0, failures = 0; attempt < kMostSteps && failures < kMostFailuresInARow; ++attempt) {
      const double next = std::min(1.0, done + step);
      if (auto further = takeStep(moved, done, next, done == 0 && failures > 1)) {
        if (next == 1) return landed(*further);
        moved = std::move(*further);
        done = next;
        step = std::min(1.4 * step, 2.5 * first);
        failures = 0;
      } else {
        step = (next - done) / 3;
        failures += way_ < 1e-6 ? kMostFailuresInARow : 1;
      }
    }
    return {};
  }

 private:
  /// Sizes that add up at both ends of the way need not do so between, so surplus ones wait for the landing.
  void keepIndependentGoals() {
    Component all = steady_;
    for (const Goal& goal : goals_) all.constraints.push_back(goal.dimension);
    std::set<Id> independent;
    for (const Constraint& c : independentAfter(steady_.constraints.size(), start_, all))
      independent.insert(c.id);
    std::erase_if(goals_, [&](const Goal& goal) { return !independent.contains(goal.dimension.id); });
  }

  std::optional<Sketch> takeStep(const Sketch& sketch, double from, double to, bool stuck) const {
    Sketch ahead = sketch;
    std::vector<Primitive> shapes;
    for (const Mobile& mobile : component_.mobiles) {
      if ((stretch_.isNone() && !stuck) || fixed_.contains(mobile.id)) continue;
      const Shape shape = stretchedBy(sketch.shape(mobile.id), stretch_, to - from);
      shapes.push_back({.shape = stuck ? nudged(shape, mobile.id) : shape, .id = mobile.id});
    }
    ahead.setShapes(std::move(shapes));
    Component step = steady_;
    for (const Goal& goal : goals_) step.constraints.push_back(goal.at(to));
    strain_.addStandIns(ahead, step);
    // Sides and fixed places are read from where the sketch is, and not from where the stretch put it.
    System system(withShapesOf(ahead, sketch, component_), step.mobiles, step.constraints);
    if (!stretch_.isNone() || stuck) system.startFrom(ahead);
    if (!system.solve(kIterations, kCaution)) return {};
    Sketch moved = withShapesOf(sketch, system.sketch(), component_);
    if (!isSmallStep(sketch, moved, component_.mobiles)) return {};
    return moved;
  }

  std::optional<Sketch> settled(const Sketch& near, std::span<const Constraint> more) const {
    std::vector<Constraint> constraints = component_.constraints;
    constraints.insert(constraints.end(), more.begin(), more.end());
    System system(near, component_.mobiles, constraints);
    if (!system.solve(kIterations)) return {};
    Sketch moved = system.sketch();
    // What had to shrink to next to nothing on the way has collapsed after all.
    const auto collapsed = [&](const Mobile& mobile) {
      return lengthOf(moved.shape(mobile.id)) < 1e-3 * std::exp(-way_) * lengthOf(start_.shape(mobile.id));
    };
    if (!isSmallStep(near, moved, component_.mobiles) || std::ranges::any_of(component_.mobiles, collapsed))
      return {};
    return moved;
  }

  /// Meets every value, with what had no need to change exactly as it was.
  std::optional<Sketch> landed(const Sketch& near) const {
    Component all = component_;
    std::ranges::copy(strain_.nearlyKept(near, kSlack * std::max(way_, kFirstStep)),
                      std::back_inserter(all.constraints));
    const std::vector<Constraint> kept = independentAfter(component_.constraints.size(), near, all);
    std::optional exact = kept.empty() ? std::nullopt : settled(near, kept);
    return exact ? exact : settled(near, {});
  }

  const Sketch& start_;
  const Component& component_;
  const Stretch& stretch_;
  Strain strain_;
  Component steady_;  ///< Without the goals.
  std::vector<Goal> goals_;
  std::set<Id> fixed_;
  double way_ = 0;  ///< The longest of the goals'.
};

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

std::optional<Sketch> solveGradually(const Sketch& sketch, const Component& component,
                                     const Stretch& stretch) {
  return Journey(sketch, component, stretch).make();
}

}  // namespace inkcad
