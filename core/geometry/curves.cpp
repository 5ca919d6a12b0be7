#include "core/geometry/curves.h"

#include "core/geometry/box_index.h"
#include "core/geometry/spline_edits.h"

namespace inkcad {
namespace {

std::vector<Vec2> meet(const Line& a, const Line& b) {
  const Vec2 u = unit(a.end - a.start);
  const Vec2 v = unit(b.end - b.start);
  if (std::abs(cross(u, v)) < 1e-9) return {};
  return {a.start + u * (cross(b.start - a.start, v) / cross(u, v))};
}

std::vector<Vec2> meet(const Line& line, const Circle& circle, double tolerance) {
  const Vec2 foot = projectOnCarrier(line, circle.center);
  const double away = distance(foot, circle.center);
  if (std::abs(away - circle.radius) <= tolerance) return {foot};
  if (away > circle.radius) return {};
  const Vec2 half = unit(line.end - line.start) * std::sqrt(circle.radius * circle.radius - away * away);
  return {foot - half, foot + half};
}

std::vector<Vec2> meet(const Circle& a, const Circle& b, double tolerance) {
  // Measured from the centre of a far larger circle, the crossings would be lost in rounding.
  if (a.radius > b.radius) {
    std::vector<Vec2> found = meet(b, a, tolerance);
    std::ranges::reverse(found);
    return found;
  }
  const double apart = distance(a.center, b.center);
  const double clear = std::max(apart - a.radius - b.radius, std::abs(a.radius - b.radius) - apart);
  if (apart <= tolerance || clear > tolerance) return {};
  const Vec2 towards = unit(b.center - a.center);
  const double along = ((apart - b.radius) * (apart + b.radius) + a.radius * a.radius) / (2 * apart);
  if (clear >= -tolerance) return {a.center + towards * std::copysign(a.radius, along)};
  const Vec2 aside = leftOf(towards) * std::sqrt(std::max(0.0, a.radius * a.radius - along * along));
  return {a.center + towards * along - aside, a.center + towards * along + aside};
}

/// Where the spline passes from one side of the other curve's carrier to the other, or an end lies on one.
std::vector<Vec2> meet(const Spline& spline, const Shape& other, double tolerance) {
  const auto isLeft = [&](double t) {
    const Vec2 p = spline.pointAt(t);
    if (isRound(other)) return distance(p, circleOf(other).center) < circleOf(other).radius;
    const double nearest = nearestParameter(other, p);
    return cross(tangentAt(other, nearest), p - pointAt(other, nearest)) > 0;
  };
  std::vector<Vec2> found;
  const auto consider = [&](Vec2 p) {
    const auto isSame = [&](Vec2 earlier) { return distance(earlier, p) < 100 * tolerance; };
    if (distance(projectOnCarrier(other, p), p) <= 2 * tolerance && std::ranges::none_of(found, isSame))
      found.push_back(p);
  };
  for (const double end : {0.0, 1.0}) {
    if (!spline.closed()) consider(spline.pointAt(end));
  }
  const auto steps = static_cast<double>(spline.outline().size());
  bool left = isLeft(0);
  for (size_t step = 1; step <= spline.outline().size(); ++step) {
    double low = static_cast<double>(step - 1) / steps;
    double high = static_cast<double>(step) / steps;
    if (isLeft(high) == left) continue;
    for (int halving = 0; halving < 48; ++halving)
      (isLeft((low + high) / 2) == left ? low : high) = (low + high) / 2;
    consider(spline.pointAt(low));
    left = !left;
  }
  return found;
}

}  // namespace

Shape scaled(const Shape& shape, double factor) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return Circle{circle->center * factor, circle->radius * factor};
  if (const auto* arc = std::get_if<Arc>(&shape))
    return Arc{arc->start * factor, arc->end * factor, arc->height * factor};
  return mapped(shape, [&](Vec2 p) { return p * factor; });
}

Shape translated(const Shape& shape, Vec2 by) {
  return mapped(shape, [&](Vec2 p) { return p + by; });
}

Shape partOf(const Shape& curve, double from, double to) {
  if (const auto* spline = std::get_if<Spline>(&curve)) return stretchOf(*spline, from, to);
  if (!isRound(curve)) return Line{pointAt(curve, from), pointAt(curve, to)};
  return arcThrough(pointAt(curve, from), pointAt(curve, (from + to) / 2), pointAt(curve, to));
}

Shape respanned(const Shape& curve, Vec2 start, Vec2 end) {
  if (isSpline(curve)) {
    const double from = start == startOf(curve) ? 0 : nearestParameter(curve, start);
    const double to = end == endOf(curve) ? 1 : nearestParameter(curve, end);
    return withEnds(partOf(curve, from, to), start, end);
  }
  const auto* arc = std::get_if<Arc>(&curve);
  if (arc == nullptr) return Line{start, end};
  const Vec2 center = arc->center();
  const double way = std::copysign(1.0, arc->height);
  const double sweep = way * positiveAngle(way * angleBetween(start - center, end - center));
  return Arc{start, end, arcAround(circleOf(curve), 0, sweep).height};
}

std::optional<Shape> offsetBy(const Shape& curve, double left) {
  if (!isRound(curve)) return translated(curve, leftOf(tangentAt(curve, 0)) * left);
  const Circle circle = circleOf(curve);
  const auto* arc = std::get_if<Arc>(&curve);
  const double radius = circle.radius - (arc != nullptr && arc->height < 0 ? -left : left);
  if (radius <= 1e-9 * circle.radius) return {};
  if (arc == nullptr) return Circle{circle.center, radius};
  return arcAround({circle.center, radius}, arc->startAngle(), arc->sweep());
}

bool shareCarrier(const Shape& a, const Shape& b, double tolerance) {
  if (kindOf(a) == Kind::Point || (kindOf(a) != kindOf(b) && !(isRound(a) && isRound(b)))) return false;
  const bool aLonger = lengthOf(a) > lengthOf(b);
  return std::ranges::all_of(std::initializer_list<double>{0, 0.3, 0.6, 1}, [&](double t) {
    const Vec2 p = pointAt(aLonger ? b : a, t);
    return distance(projectOnCarrier(aLonger ? a : b, p), p) <= tolerance;
  });
}

std::vector<Vec2> carrierCrossings(const Shape& a, const Shape& b, double tolerance) {
  if (kindOf(a) == Kind::Point || kindOf(b) == Kind::Point) return {};
  if (const auto* spline = std::get_if<Spline>(&a)) return meet(*spline, b, tolerance);
  if (const auto* spline = std::get_if<Spline>(&b)) return meet(*spline, a, tolerance);
  if (isRound(a) && isRound(b)) return meet(circleOf(a), circleOf(b), tolerance);
  if (isRound(a)) return meet(std::get<Line>(b), circleOf(a), tolerance);
  if (isRound(b)) return meet(std::get<Line>(a), circleOf(b), tolerance);
  return meet(std::get<Line>(a), std::get<Line>(b));
}

std::optional<Vec2> carrierCrossingNear(const Shape& a, const Shape& b, Vec2 place, double tolerance) {
  const std::vector<Vec2> found = carrierCrossings(a, b, tolerance);
  if (found.empty()) return {};
  return std::ranges::min(found, {}, [&](Vec2 p) { return distance(p, place); });
}

std::vector<Vec2> crossings(const Shape& a, const Shape& b, double tolerance) {
  if (shareCarrier(a, b, tolerance)) return {};
  std::vector<Vec2> found = carrierCrossings(a, b, tolerance);
  std::erase_if(found, [&](Vec2 p) { return std::max(distanceTo(a, p), distanceTo(b, p)) > 2 * tolerance; });
  return found;
}

std::vector<Vec2> selfCrossings(const Spline& spline) {
  const std::vector<Vec2>& outline = spline.outline();
  std::vector<Bounds> boxes;
  for (size_t i = 1; i < outline.size(); ++i) boxes.push_back(boundsOf(std::span(outline).subspan(i - 1, 2)));
  const double tolerance = 1e-9 * spline.length();
  std::vector<Vec2> found;
  forEachNearPair(boxes, 0, [&](size_t i, size_t k) {
    if (k == i + 1) return;
    for (const Vec2 p :
         crossings(Line{outline[i], outline[i + 1]}, Line{outline[k], outline[k + 1]}, tolerance)) {
      if (distance(p, outline.front()) > 1e3 * tolerance) found.push_back(p);
    }
  });
  return found;
}

double signedArea(std::span<const Shape> loop) {
  const Vec2 home = startOf(loop.front());
  double area = 0;
  for (const Shape& shape : loop) {
    if (const auto* spline = std::get_if<Spline>(&shape)) {
      const std::vector<Vec2>& outline = spline->outline();
      for (size_t i = 1; i < outline.size(); ++i) area += cross(outline[i - 1] - home, outline[i] - home) / 2;
      continue;
    }
    area += cross(startOf(shape) - home, endOf(shape) - home) / 2;
    if (!isRound(shape)) continue;
    const auto* arc = std::get_if<Arc>(&shape);
    const double sweep = arc != nullptr ? arc->sweep() : kTau;
    area += std::pow(circleOf(shape).radius, 2) * (sweep - std::sin(sweep)) / 2;
  }
  return area;
}

void forEachNearPair(std::span<const Bounds> boxes, double margin,
                     const std::function<void(size_t, size_t)>& visit) {
  const BoxIndex index(boxes);
  for (size_t i = 0; i < boxes.size(); ++i) {
    for (const size_t k : index.near(boxes[i], margin)) {
      if (k > i) visit(i, k);
    }
  }
}

}  // namespace inkcad
