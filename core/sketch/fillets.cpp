#include "core/sketch/fillets.h"

#include "core/geometry/curves.h"
#include "core/sketch/dimension.h"
#include "core/sketch/joints.h"

namespace inkcad {

Shape towards(const Sketch& sketch, Ref end) {
  return end.part == Part::End ? sketch.shape(end.primitive) : reversed(sketch.shape(end.primitive));
}

std::map<Ref, Ref> partnersOfEnds(const Sketch& sketch) {
  const Joints joints(sketch);
  std::map<std::pair<Ref, bool>, std::vector<Ref>> endsAt;
  for (const Primitive& primitive : sketch.primitives()) {
    for (const Ref end : pointsOf(primitive.id, primitive.shape) | std::views::filter(isEnd)) {
      endsAt[{joints.representative(end), primitive.construction}].push_back(end);
    }
  }
  std::map<Ref, Ref> partners;
  for (const auto& [place, ends] : endsAt) {
    if (ends.size() == 2) partners.insert({{ends[0], ends[1]}, {ends[1], ends[0]}});
  }
  return partners;
}

double turnAt(const Sketch& sketch, const Joint& joint) {
  return angleBetween(tangentAt(towards(sketch, joint[0]), 1), -tangentAt(towards(sketch, joint[1]), 1));
}

std::optional<Vec2> sharpCornerOf(const Sketch& sketch, const std::map<Ref, Ref>& partners, Id curve) {
  const auto a = partners.find({curve, Part::Start});
  const auto b = partners.find({curve, Part::End});
  if (a == partners.end() || b == partners.end() || a->second.primitive == b->second.primitive) return {};
  const Shape& shape = sketch.shape(curve);
  if (isSpline(shape) || isSpline(sketch.shape(a->second.primitive)) ||
      isSpline(sketch.shape(b->second.primitive)))
    return {};
  const Vec2 middle = pointAt(shape, 0.5);
  const std::optional tip =
      carrierCrossingNear(sketch.shape(a->second.primitive), sketch.shape(b->second.primitive), middle, 0);
  const auto liesAhead = [&](Ref end) {
    return dot(*tip - sketch.position(end), tangentAt(towards(sketch, end), 1)) > 0;
  };
  return tip && distance(*tip, middle) < 2 * lengthOf(shape) && liesAhead(a->second) && liesAhead(b->second)
             ? tip
             : std::nullopt;
}

Fillets::Fillets(const Sketch& sketch) {
  constexpr double kSmooth = 1e-6;  // Radians: tangent, but for a file's rounding.
  const std::map<Ref, Ref> partners = partnersOfEnds(sketch);
  for (const Primitive& arc : sketch.primitives()) {
    if (kindOf(arc.shape) != Kind::Arc || !sharpCornerOf(sketch, partners, arc.id)) continue;
    const Joint own{Ref{arc.id, Part::Start}, Ref{arc.id, Part::End}};
    const auto isSmooth = [&](Ref end) {
      return std::abs(turnAt(sketch, {end, partners.at(end)})) < kSmooth;
    };
    if (std::ranges::all_of(own, isSmooth)) beside_[arc.id] = {partners.at(own[0]), partners.at(own[1])};
  }
}

bool Fillets::areSizedBy(const Constraint& constraint) const {
  return isRadial(constraint.type) && beside_.contains(constraint.refs[0].primitive);
}

}  // namespace inkcad
