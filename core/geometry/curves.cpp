#include "core/geometry/curves.h"

#include <numeric>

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
  const double apart = distance(a.center, b.center);
  const double clear = std::max(apart - a.radius - b.radius, std::abs(a.radius - b.radius) - apart);
  if (apart <= tolerance || clear > tolerance) return {};
  const Vec2 towards = unit(b.center - a.center);
  const double along = (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2 * apart);
  if (clear >= -tolerance) return {a.center + towards * std::copysign(a.radius, along)};
  const Vec2 aside = leftOf(towards) * std::sqrt(std::max(0.0, a.radius * a.radius - along * along));
  return {a.center + towards * along - aside, a.center + towards * along + aside};
}

}  // namespace

Shape scaled(const Shape& shape, double factor) {
  return std::visit(
      Match{[&](const Line& line) -> Shape { return Line{line.start * factor, line.end * factor}; },
            [&](const Circle& circle) -> Shape {
              return Circle{circle.center * factor, circle.radius * factor};
            },
            [&](const Arc& arc) -> Shape {
              return Arc{arc.start * factor, arc.end * factor, arc.height * factor};
            },
            [&](const Point& point) -> Shape { return Point{point.at * factor}; }},
      shape);
}

Shape translated(const Shape& shape, Vec2 by) {
  return mapped(shape, [&](Vec2 p) { return p + by; });
}

Shape partOf(const Shape& curve, double from, double to) {
  if (!isRound(curve)) return Line{pointAt(curve, from), pointAt(curve, to)};
  return arcThrough(pointAt(curve, from), pointAt(curve, (from + to) / 2), pointAt(curve, to));
}

Shape respanned(const Shape& curve, Vec2 start, Vec2 end) {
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
  if (isRound(a) != isRound(b) || kindOf(a) == Kind::Point || kindOf(b) == Kind::Point) return false;
  const bool aLonger = lengthOf(a) > lengthOf(b);
  return std::ranges::all_of(std::initializer_list<double>{0, 0.3, 0.6, 1}, [&](double t) {
    const Vec2 p = pointAt(aLonger ? b : a, t);
    return distance(projectOnCarrier(aLonger ? a : b, p), p) <= tolerance;
  });
}

std::vector<Vec2> carrierCrossings(const Shape& a, const Shape& b, double tolerance) {
  if (kindOf(a) == Kind::Point || kindOf(b) == Kind::Point) return {};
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

std::vector<Shape> overlaps(const Shape& a, const Shape& b, double tolerance) {
  if (!shareCarrier(a, b, tolerance)) return {};
  if (kindOf(a) == Kind::Circle) return {b};
  std::vector<double> cuts{0, 1, nearestParameter(a, startOf(b)), nearestParameter(a, endOf(b))};
  std::ranges::sort(cuts);
  std::vector<Shape> shared;
  for (size_t i = 1; i < cuts.size(); ++i) {
    const bool isStretch = (cuts[i] - cuts[i - 1]) * lengthOf(a) > 10 * tolerance;
    if (isStretch && distanceTo(b, pointAt(a, (cuts[i - 1] + cuts[i]) / 2)) <= 2 * tolerance) {
      shared.push_back(partOf(a, cuts[i - 1], cuts[i]));
    }
  }
  return shared;
}

double signedArea(std::span<const Shape> loop) {
  const Vec2 home = startOf(loop.front());
  double area = 0;
  for (const Shape& shape : loop) {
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
  // The sweep goes along the axis on which the boxes are the more spread out.
  Bounds all;
  Vec2 total;
  for (const Bounds& box : boxes) {
    all.add(box);
    total += box.size();
  }
  const auto axis = total.x * all.size().y < total.y * all.size().x ? &Vec2::x : &Vec2::y;
  std::vector<size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return boxes[i].min.*axis; });
  for (size_t i = 0; i < order.size(); ++i) {
    const Bounds& box = boxes[order[i]];
    for (size_t k = i + 1; k < order.size() && boxes[order[k]].min.*axis <= box.max.*axis + margin; ++k) {
      const Vec2 gap = box.gapTo(boxes[order[k]]);
      if (std::max(gap.x, gap.y) <= margin) visit(std::min(order[i], order[k]), std::max(order[i], order[k]));
    }
  }
}

}  // namespace inkcad
