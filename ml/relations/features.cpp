#include "ml/relations/features.h"

namespace inkcad {
namespace {

void append(std::vector<float>& row, std::initializer_list<double> values) {
  for (const double value : values) row.push_back(static_cast<float>(value));
}

double flag(bool set) { return set ? 1 : 0; }

/// Linear below `unit` and logarithmic above, since errors range over several powers of ten.
double squashed(double value, double unit) { return std::min(std::asinh(value / unit), 8.0) / 2; }

void describe(const Scene& scene, size_t place, Vec2 origin, std::vector<float>& row) {
  const Primitive& primitive = *scene.sketch.findPrimitive(scene.ids[place]);
  const Shape& shape = primitive.shape;
  for (size_t kind = 0; kind < kPlainKindCount; ++kind) append(row, {flag(shape.index() == kind)});
  const Vec2 center = isRound(shape) ? circleOf(shape).center : pointAt(shape, 0.5);
  for (const Vec2 point : {startOf(shape), pointAt(shape, 0.5), endOf(shape), center}) {
    const Vec2 p = (point - origin) * (2 / scene.size);
    append(row, {std::clamp(p.x, -3.0, 3.0), std::clamp(p.y, -3.0, 3.0)});
  }
  const Vec2 slope = hasEnds(shape) ? withDoubledAngle(unit(endOf(shape) - startOf(shape))) : Vec2{};
  const double offAxis = hasEnds(shape) ? std::asin(std::min(1.0, std::abs(slope.y))) / 2 : 0;
  const double sweep = kindOf(shape) == Kind::Arc ? std::abs(std::get<Arc>(shape).sweep()) : 0;
  append(row,
         {slope.x, slope.y, squashed(offAxis, 0.02), squashed(offAxis * lengthOf(shape), 0.005 * scene.size),
          squashed(lengthOf(shape), 0.02 * scene.size), lengthOf(shape) / scene.size,
          squashed(isRound(shape) ? circleOf(shape).radius : 0, 0.02 * scene.size), sweep / kPi,
          sweep > 0 ? std::cos(4 * sweep) : 0, flag(primitive.construction), flag(place >= scene.oldCount)});
  append(row, {flag(scene.pixel > 0),
               scene.pixel > 0 ? std::log(std::clamp(scene.size / scene.pixel, 30.0, 2000.0) / 400) : 0,
               squashed(scene.roughness, 0.001 * scene.size),
               std::log(static_cast<double>(scene.ids.size())) - 2, flag(scene.oldCount > 0)});
}

/// How two operands lie beside each other: the nearest of their ends, and the kink between them there.
struct Meeting {
  double endGap = 0;
  double kink = 0;
  double clearance = 0;
};

Meeting meetingOf(const Shape& a, const Shape& b) {
  Meeting meeting{.endGap = Bounds::kFar, .clearance = Bounds::kFar};
  for (const double s : {0.0, 1.0}) {
    meeting.clearance =
        std::min({meeting.clearance, distanceTo(b, pointAt(a, s)), distanceTo(a, pointAt(b, s))});
    for (const double t : {0.0, 1.0}) {
      const double gap = distance(pointAt(a, s), pointAt(b, t));
      if (gap >= meeting.endGap) continue;
      meeting.endGap = gap;
      meeting.kink = std::abs(angleBetween(tangentAt(a, s) * (2 * s - 1), tangentAt(b, t) * (1 - 2 * t)));
    }
  }
  return meeting;
}

/// How far the gap to `target` runs along the curve that the point ends: ends overshoot more than they stray.
double alongOwnCurve(const Shape& shape, Part part, Vec2 target) {
  if (part != Part::Start && part != Part::End) return 0;
  return dot(target - positionOf(shape, part),
             part == Part::End ? tangentAt(shape, 1) : -tangentAt(shape, 0));
}

void describe(const Scene& scene, const Candidate& candidate, size_t freshOperands, std::vector<float>& row) {
  for (int relation = 0; relation < kRelationCount; ++relation) {
    append(row, {2 * flag(static_cast<int>(candidate.relation) == relation)});
  }
  const std::vector<Ref>& refs = candidate.constraint.refs;
  const Ref first = refs[refs.size() == 3 && candidate.relation == Relation::Between ? 1 : 0];
  const Ref last = refs[refs.size() == 3 && candidate.relation == Relation::Symmetric ? 1 : refs.size() - 1];
  const Shape& a = scene.sketch.shape(first.primitive);
  const Shape& b = scene.sketch.shape(last.primitive);
  const auto seenAs = [&](Ref ref) {
    return scene.sketch.role(ref) == Role::Point ? Shape{Point{scene.sketch.position(ref)}}
                                                 : scene.sketch.shape(ref.primitive);
  };
  const Shape operandA = seenAs(first);
  const Shape operandB = seenAs(last);
  const Meeting operands = meetingOf(operandA, operandB);
  const Meeting owners = meetingOf(a, b);
  const double unitLength = 0.005 * scene.size;
  const double smaller = std::min(boundsOf(a).longSide(), boundsOf(b).longSide());
  const double larger = std::max(boundsOf(a).longSide(), boundsOf(b).longSide());
  const double apart = distance(pointAt(operandA, 0.5), pointAt(operandB, 0.5));
  const Vec2 atA = startOf(operandA);
  const Vec2 nearestOnB = pointAt(operandB, nearestParameter(operandB, atA));
  const double alongA = alongOwnCurve(a, first.part, nearestOnB);
  const double alongB = alongOwnCurve(b, last.part, atA);
  const auto isCentral = [&](Ref ref) {
    return flag(scene.sketch.role(ref) == Role::Point && ref.part != Part::Start && ref.part != Part::End);
  };
  const Vec2 span = pointAt(operandB, 0.5) - pointAt(operandA, 0.5);

  append(row, {squashed(candidate.gap, unitLength), std::min(candidate.gap / (0.03 * scene.size), 3.0),
               flag(candidate.gap < 1e-7 * scene.size), squashed(candidate.angle, 0.02),
               squashed(candidate.gap, 0.03 * smaller + 0.1 * unitLength),
               squashed(candidate.gap, 0.02 * apart + 0.1 * unitLength),
               scene.pixel > 0 ? squashed(candidate.gap, 2 * scene.pixel) : 0});
  append(row, {squashed(smaller, 4 * unitLength), squashed(larger, 4 * unitLength),
               2 * apart / (scene.size + apart / 2), squashed(operands.endGap, unitLength),
               squashed(operands.clearance, unitLength), squashed(owners.endGap, unitLength),
               squashed(owners.kink, 0.1), std::sin(owners.kink)});
  append(row, {std::asinh((alongA + alongB) / unitLength) / 3,
               squashed(std::max(std::abs(alongA), std::abs(alongB)), unitLength),
               squashed(std::min(std::abs(span.x), std::abs(span.y)), unitLength),
               isCentral(first) + isCentral(last), flag(first.primitive == last.primitive),
               flag(kindOf(a) == kindOf(b)), squashed(larger - smaller, unitLength),
               flag(freshOperands == refs.size())});
}

}  // namespace

SceneFeatures featuresOf(const Scene& scene, std::span<const Candidate> candidates) {
  SceneFeatures features;
  Bounds bounds;
  for (const Id id : scene.ids) bounds.add(boundsOf(scene.sketch.shape(id)));
  for (size_t place = 0; place < scene.ids.size(); ++place) {
    describe(scene, place, bounds.center(), features.primitives);
  }

  features.candidates.reserve(candidates.size() * kCandidateFeatures);
  for (const Candidate& candidate : candidates) {
    size_t freshOperands = 0;
    for (const Ref ref : candidate.constraint.refs) {
      const auto place = static_cast<size_t>(std::ranges::find(scene.ids, ref.primitive) - scene.ids.begin());
      features.pointers.push_back(static_cast<int>(place) * kPartCount + static_cast<int>(ref.part));
      if (place >= scene.oldCount) ++freshOperands;
    }
    features.pointers.insert(features.pointers.end(), kPointers - candidate.constraint.refs.size(), -1);
    describe(scene, candidate, freshOperands, features.candidates);
  }
  return features;
}

}  // namespace inkcad
