#include "core/solver/drag.h"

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

}  // namespace

Drag::Drag(Sketch sketch, std::vector<Ref> held, Vec2 from) : start_(sketch), sketch_(std::move(sketch)) {
  std::erase_if(held, [&](Ref ref) { return ref.primitive == kOrigin || !sketch_.contains(ref); });
  component_ = componentAround(sketch_, held);
  for (const Ref ref : held) {
    if (held.size() == 1 && sketch_.role(ref) == Role::Round) {
      grips_.push_back({ref, projectOnCarrier(sketch_.shape(ref.primitive), from) - from});
      continue;
    }
    for (const Ref point :
         ref.part == Part::Whole ? pointsOf(ref.primitive, sketch_.shape(ref.primitive)) : std::vector{ref}) {
      grips_.push_back({point, sketch_.position(point) - from});
    }
  }
  Bounds bounds;
  for (const Mobile& mobile : component_.mobiles) bounds.add(boundsOf(sketch_.shape(mobile.id)));
  size_ = bounds.longSide();
}

Vec2 Drag::placeOf(const Grip& grip, Vec2 to) const {
  return sketch_.role(grip.ref) == Role::Point
             ? sketch_.position(grip.ref)
             : projectOnCarrier(sketch_.shape(grip.ref.primitive), to + grip.offset);
}

/// The hand is a point that is tied to each grip and hardly gives way.
bool Drag::pull(Vec2 to, double share) {
  Sketch pulled = sketch_;
  Component pulling = component_;
  const auto tie = [&](Ref ref, Vec2 place, double mobility) {
    pulling.mobiles.push_back({pulled.add(Primitive{Point{place}}), mobility});
    pulling.constraints.push_back({ConstraintType::Coincident, {{pulling.mobiles.back().id}, ref}});
  };
  for (const Grip& grip : grips_) {
    tie(grip.ref, lerp(placeOf(grip, to), to + grip.offset, share), kHandMobility);
    const Ref centre{grip.ref.primitive, Part::Center};
    if (grip.ref.part == Part::Whole && kindOf(sketch_.shape(centre.primitive)) == Kind::Circle) {
      tie(centre, sketch_.position(centre), kCentreMobility);
    }
  }
  System system(pulled, pulling.mobiles, pulling.constraints);
  // Damping would let the hand bend the other constraints at first, and leave geometry astray.
  if (!system.solve(kIterations, 1e-8)) return false;
  const Sketch moved = withShapesOf(sketch_, system.sketch(), component_);
  const auto crushed = [&](const Mobile& mobile) {
    return lengthOf(moved.shape(mobile.id)) < kLeastShare * lengthOf(start_.shape(mobile.id));
  };
  if (!isSmallStep(sketch_, moved, component_.mobiles) || std::ranges::any_of(component_.mobiles, crushed))
    return false;
  sketch_ = moved;
  return true;
}

const Sketch& Drag::moveTo(Vec2 to) {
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
    const double length = std::min(way, stride);
    if (!pull(to, length / way) || wayToGo() > way + 1e-3 * size_) {
      sketch_ = before;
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
  sketch_ = withReferencesMeasured(std::move(sketch_));
  return sketch_;
}

}  // namespace inkcad
