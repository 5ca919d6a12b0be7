#include "core/sketch/dimension.h"

#include <array>

#include "core/geometry/curves.h"
#include "core/sketch/angles.h"
#include "core/sketch/contours.h"
#include "core/solver/equations.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr double kNearlyParallel = 0.035;  // A sine.

/// A point, a round's centre or a line's middle.
Vec2 middleOf(const Sketch& sketch, Ref ref) {
  const Shape& shape = sketch.shape(ref.primitive);
  if (sketch.role(ref) == Role::Point) return sketch.position(ref);
  return isRound(shape) ? circleOf(shape).center : pointAt(shape, 0.5);
}

Vec2 alongOf(const Sketch& sketch, Ref line) { return tangentAt(sketch.shape(line.primitive), 0); }

Direction directionFor(Vec2 a, Vec2 b, Vec2 label) {
  const Bounds box = boundsOf(std::array{a, b});
  const Vec2 gap = box.gapTo({label, label});
  if (std::min(box.size().x, box.size().y) < 1e-6 * box.longSide() || (gap.x > 0) == (gap.y > 0))
    return Direction::Direct;
  return gap.y > 0 ? Direction::Horizontal : Direction::Vertical;
}

Constraint betweenPoints(const Sketch& sketch, Ref a, Ref b, std::optional<Vec2> label) {
  const Direction direction =
      label ? directionFor(sketch.position(a), sketch.position(b), *label) : Direction::Direct;
  const bool ownEnds = a.primitive == b.primitive && kindOf(sketch.shape(a.primitive)) == Kind::Line;
  if (ownEnds && direction == Direction::Direct) return {Length, {{a.primitive}}};
  return {.type = Distance, .refs = {a, b}, .direction = direction};
}

std::optional<Constraint> ofOne(const Sketch& sketch, Ref ref, std::optional<Vec2> label) {
  if (sketch.role(ref) == Role::Point) return {};
  const Kind kind = kindOf(sketch.shape(ref.primitive));
  if (kind == Kind::Line)
    return betweenPoints(sketch, {ref.primitive, Part::Start}, {ref.primitive, Part::End}, label);
  return Constraint{kind == Kind::Circle ? Diameter : Radius, {ref}};
}

Constraint ofTwo(const Sketch& sketch, Ref a, Ref b, std::optional<Vec2> label) {
  const auto both = [&](Role role) { return sketch.role(a) == role && sketch.role(b) == role; };
  if (both(Role::Line)) {
    if (std::abs(cross(alongOf(sketch, a), alongOf(sketch, b))) > kNearlyParallel) return {Angle, {a, b}};
    return {Distance, {a, b}};
  }
  if (both(Role::Round) && distance(middleOf(sketch, a), middleOf(sketch, b)) < toleranceOf(sketch)) {
    return {Distance, {a, b}};
  }
  // Holes are placed by their centres.
  for (Ref* ref : {&a, &b}) {
    if (sketch.role(*ref) == Role::Round) ref->part = Part::Center;
  }
  return both(Role::Point) ? betweenPoints(sketch, a, b, label) : Constraint{Distance, {a, b}};
}

}  // namespace

Span spanOf(const Sketch& sketch, const Constraint& dimension, Vec2 label) {
  const std::vector<Ref> refs = sketch.orderedRefs(dimension);
  if (dimension.type == Length) {
    const Shape& line = sketch.shape(refs[0].primitive);
    return {startOf(line), endOf(line), tangentAt(line, 0)};
  }
  std::array places{middleOf(sketch, refs[0]), middleOf(sketch, refs[1])};
  const bool concentric = distance(places[0], places[1]) < 1e-6 * dimension.value;
  Vec2 along = unit(concentric ? label - places[0] : places[1] - places[0]);
  if (dimension.direction != Direction::Direct)
    along = dimension.direction == Direction::Horizontal ? Vec2{1, 0} : Vec2{0, 1};
  for (size_t i = 0; i < 2; ++i) {
    if (sketch.role(refs[i]) != Role::Line) continue;
    const Shape& line = sketch.shape(refs[i].primitive);
    along = leftOf(tangentAt(line, 0));
    places[i] = pointAt(line, nearestParameter(line, label));
  }
  // Of the two sides of each round, the pair that is the value apart is meant.
  const auto radiusOf = [&](Ref ref) {
    return sketch.role(ref) == Role::Round ? circleOf(sketch.shape(ref.primitive)).radius : 0;
  };
  std::vector<Span> spans;
  for (const Vec2 sides : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
    spans.push_back({places[0] + along * (sides.x * radiusOf(refs[0])),
                     places[1] + along * (sides.y * radiusOf(refs[1])), along});
  }
  return std::ranges::min(spans, {}, [&](const Span& span) {
    return std::round(1e6 * std::abs(std::abs(dot(span.to - span.from, along)) / dimension.value - 1));
  });
}

Sector sectorOf(const Sketch& sketch, const Constraint& angle) {
  const auto [first, second] = directionsOf(sketch, angle, cornerOf(sketch, angle));
  const double side = angle.label && dot(first + second, *angle.label) < 0 ? -1 : 1;
  return {anchorOf(sketch, angle), first * side, second * side};
}

Vec2 anchorOf(const Sketch& sketch, const Constraint& dimension) {
  const std::vector<Ref> refs = sketch.orderedRefs(dimension);
  const Vec2 first = middleOf(sketch, refs.front());
  const Vec2 between = lerp(first, middleOf(sketch, refs.back()), 0.5);
  const Shape& last = sketch.shape(refs.back().primitive);
  if (dimension.type == Angle) {
    return carrierCrossingNear(sketch.shape(refs[0].primitive), last, between, 0).value_or(between);
  }
  const bool pointToLine = sketch.role(refs.front()) == Role::Point && sketch.role(refs.back()) == Role::Line;
  return pointToLine ? lerp(first, projectOnCarrier(last, first), 0.5) : between;
}

std::optional<Constraint> sizeFor(const Sketch& sketch, std::span<const Ref> picked,
                                  std::optional<Vec2> label) {
  const auto isFree = [&](Ref ref) { return sketch.role(ref) == Role::Spline; };
  if (picked.empty() || picked.size() > 2 || std::ranges::any_of(picked, isFree)) return {};
  std::optional size =
      picked.size() == 1 ? ofOne(sketch, picked[0], label) : ofTwo(sketch, picked[0], picked[1], label);
  if (!size) return {};
  if (label) size->label = *label - anchorOf(sketch, *size);
  if (size->type == Angle) size->corner = cornerFacing(sketch, *size);
  size->value = measure(sketch, *size);
  if (size->value < toleranceOf(sketch)) return {};
  return size;
}

std::string_view whyNoSize(const Sketch& sketch, std::span<const Ref> picked) {
  if (picked.size() > 2) return "A size is of one thing, or between two. Select fewer.";
  if (std::ranges::any_of(picked, [&](Ref ref) { return sketch.role(ref) == Role::Spline; }))
    return "A spline takes no size. Its ends do, as points.";
  if (picked.size() == 2) return "These two touch, so there is no distance between them.";
  if (picked.size() == 1)
    return "A point has no size of its own. With the Size tool, tap it and a second thing.";
  return "Select a line, an arc or a circle to give it a size.";
}

std::optional<double> logRatioOf(const Sketch& sketch, const Constraint& dimension) {
  constexpr double kMost = 25;  // A little more than from the smallest size to the largest.
  if (!isLinearSize(dimension.type)) return {};
  const double ratio = std::log(dimension.value / measure(sketch, dimension));
  return std::abs(ratio) < kMost ? std::optional(ratio) : std::nullopt;
}

const Constraint* findSameSize(const Sketch& sketch, const Constraint& dimension) {
  for (const Constraint& other : sketch.constraints()) {
    const bool alike = other.type == dimension.type || (isRadial(other.type) && isRadial(dimension.type));
    if (alike && other.direction == dimension.direction &&
        std::ranges::is_permutation(other.refs, dimension.refs))
      return &other;
  }
  return nullptr;
}

}  // namespace inkcad
