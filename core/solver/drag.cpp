#include "core/solver/drag.h"

#include "core/geometry/curves.h"
#include "core/geometry/spline_edits.h"
#include "core/solver/gradual.h"
#include "core/solver/solver.h"
#include "core/solver/system.h"

namespace inkcad {
namespace {

constexpr double kHandMobility = 0.003;
constexpr double kCentreMobility = 0.1;
constexpr double kLongestPull = 0.15;  // Of the size; a longer one could jump to another solution.
constexpr double kLeastShare = 0.02;   // Of its length at the start, that a primitive keeps.
constexpr int kMostPulls = 12;
constexpr int kIterations = 25;

std::optional<size_t> innerPointNear(const Spline& spline, Vec2 place, double reach) {
  const std::span inner = innerPointsOf(spline);
  const auto nearest = std::ranges::min_element(inner, {}, [&](Vec2 p) { return distance(p, place); });
  if (nearest == inner.end() || distance(*nearest, place) >= reach) return {};
  return static_cast<size_t>(&*nearest - spline.points().data());
}

bool holds(const Component& component, ConstraintType type, Ref ref) {
  return std::ranges::any_of(component.constraints, [&](const Constraint& c) {
    return c.type == type && std::ranges::count(c.refs, ref) > 0;
  });
}

}  // namespace

Drag::Drag(Sketch sketch, std::vector<Ref> held, Vec2 from, double reach)
    : start_(sketch), sketch_(std::move(sketch)), from_(from) {
  std::erase_if(held, [&](Ref ref) { return ref.primitive == kOrigin || !sketch_.contains(ref); });
  component_ = componentAround(sketch_, held);
  for (const Ref ref : held) {
    if (sketch_.role(ref) == Role::Spline && !holds(component_, ConstraintType::Fix, ref)) {
      const auto& spline = std::get<Spline>(sketch_.shape(ref.primitive));
      if (const std::optional point = innerPointNear(spline, from, held.size() == 1 ? reach : 0)) {
        splinePoint_ = {ref.primitive, *point};
        continue;
      }
      if (spline.closed()) closedSplines_.push_back(ref.primitive);
    }
    if (held.size() == 1 && sketch_.role(ref) == Role::Round) {
      grips_.push_back({ref, projectOnCarrier(sketch_.shape(ref.primitive), from) - from});
      continue;
    }
    for (const Ref point :
         ref.part == Part::Whole ? pointsOf(ref.primitive, sketch_.shape(ref.primitive)) : std::vector{ref}) {
      grips_.push_back({point, sketch_.position(point) - from});
    }
  }
  size_ = boundsOf(sketch_, component_.mobiles).longSide();
  tieToHands();
}

Vec2 Drag::placeOf(const Grip& grip, Vec2 to) const {
  return sketch_.role(grip.ref) == Role::Point
             ? sketch_.position(grip.ref)
             : projectOnCarrier(sketch_.shape(grip.ref.primitive), to + grip.offset);
}

Drag::~Drag() = default;

/// The hand is a point that is tied to each grip and hardly gives way.
void Drag::tieToHands() {
  Sketch pulled = sketch_;
  Component pulling = component_;
  const auto tie = [&](Ref ref, Vec2 place, double mobility) {
    pulling.mobiles.push_back({pulled.add(Primitive{Point{place}}), mobility});
    pulling.constraints.push_back({ConstraintType::Coincident, {{pulling.mobiles.back().id}, ref}});
    return pulling.mobiles.back().id;
  };
  for (Grip& grip : grips_) {
    grip.hand = tie(grip.ref, from_ + grip.offset, kHandMobility);
    const Ref centre{grip.ref.primitive, Part::Center};
    if (grip.ref.part == Part::Whole && kindOf(sketch_.shape(centre.primitive)) == Kind::Circle)
      tie(centre, sketch_.position(centre), kCentreMobility);
  }
  system_ = std::make_unique<System>(pulled, pulling.mobiles, pulling.constraints);
}

bool Drag::pull(Vec2 to, double share) {
  for (const Grip& grip : grips_) system_->place(grip.hand, lerp(placeOf(grip, to), to + grip.offset, share));
  // Damping would let the hand bend the other constraints at first, and leave geometry astray.
  if (!system_->solve(kIterations, 1e-8)) return false;
  const Sketch moved = withShapesOf(sketch_, system_->sketch(), component_);
  const auto crushed = [&](const Mobile& mobile) {
    return lengthOf(moved.shape(mobile.id)) < kLeastShare * lengthOf(start_.shape(mobile.id));
  };
  if (!isSmallStep(sketch_, moved, component_.mobiles) || std::ranges::any_of(component_.mobiles, crushed))
    return false;
  sketch_ = moved;
  return true;
}

void Drag::bend(Id id, size_t point, Vec2 by) {
  const auto& given = std::get<Spline>(start_.shape(id));
  std::vector<Vec2> points = given.points();
  points[point] += by;
  const auto aim = [&](Part end, double t) {
    return holds(component_, ConstraintType::Tangent, {id, end}) ? std::optional(given.tangentAt(t))
                                                                 : std::nullopt;
  };
  const Spline bent =
      aimed(Spline(std::move(points), given.closed()), {aim(Part::Start, 0), aim(Part::End, 1)});
  if (!bent.isDegenerate()) sketch_.setShape(id, bent);
}

const Sketch& Drag::moveTo(Vec2 to) {
  pullGrips(to);
  if (splinePoint_) bend(splinePoint_->first, splinePoint_->second, to - from_);
  for (const Id id : closedSplines_) sketch_.setShape(id, translated(start_.shape(id), to - from_));
  sketch_ = withReferencesMeasured(std::move(sketch_));
  return sketch_;
}

void Drag::pullGrips(Vec2 to) {
  const auto wayToGo = [&] {
    double longest = 0;
    for (const Grip& grip : grips_)
      longest = std::max(longest, distance(placeOf(grip, to), to + grip.offset));
    return longest;
  };
  double way = wayToGo();
  double stride = size_ > 0 ? kLongestPull * size_ : way;
  bool cautious = false;
  for (int pulls = 0; pulls < kMostPulls && way > 1e-4 * size_; ++pulls) {
    const Sketch before = sketch_;
    const Eigen::VectorXd values = system_->values();
    const double length = std::min(way, stride);
    if (!pull(to, length / way) || wayToGo() > way + 1e-3 * size_) {
      sketch_ = before;
      system_->restore(values);
      stride = length / 3;
      cautious = true;
      continue;
    }
    const auto stoodStill = [&](const Grip& grip) {
      return shapeGap(before.shape(grip.ref.primitive), sketch_.shape(grip.ref.primitive)) < 2e-4 * size_;
    };
    if ((length == way || cautious) && std::ranges::all_of(grips_, stoodStill)) break;
    way = wayToGo();
    stride *= cautious ? 1 : 2;
  }
}

}  // namespace inkcad
