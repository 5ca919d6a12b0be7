#include "ml/training/generator/figure.h"

#include "core/edit/corners.h"
#include "core/edit/ties.h"

namespace inkcad {

Arc arcBetween(Vec2 start, Vec2 end, double sweep) {
  return {start, end, distance(start, end) / 2 * std::tan(sweep / 4)};
}

void addOutline(Figure& figure, const Outline& outline, Closure closure) {
  constexpr double kLargestCut = 0.46;  // Of an edge, so that some of it is always left.
  const size_t count = outline.size();
  const auto after = [&](size_t i) { return (i + 1) % count; };
  std::vector<Vec2> arrival(count);
  std::vector<Vec2> departure(count);
  std::vector<double> turn(count);
  for (size_t i = 0; i < count; ++i) {
    const Corner& previous = outline[(i + count - 1) % count];
    const Corner& corner = outline[i];
    const Vec2 in = corner.at - previous.at;
    const Vec2 out = outline[after(i)].at - corner.at;
    turn[i] = angleBetween(in, out);
    double cut = corner.fillet > 0 ? corner.fillet * std::tan(std::abs(turn[i]) / 2) : corner.chamfer;
    const bool isEnd = closure == Closure::Open && (i == 0 || after(i) == 0);
    const bool fits = cut < kLargestCut * std::min(norm(in), norm(out)) && std::abs(turn[i]) > 0.3;
    if (isEnd || !fits || previous.sweep != 0 || corner.sweep != 0) cut = 0;
    arrival[i] = corner.at - unit(in) * cut;
    departure[i] = corner.at + unit(out) * cut;
  }
  for (size_t i = 0; i < count; ++i) {
    const auto addEdge = [&](Vec2 from, Vec2 to, double sweep) {
      if (distance(from, to) < 1e-9) return;
      figure.push_back({sweep == 0 ? Shape{Line{from, to}} : Shape{arcBetween(from, to, sweep)}});
    };
    addEdge(arrival[i], departure[i], outline[i].fillet > 0 ? turn[i] : 0);
    if (closure == Closure::Closed || after(i) != 0) {
      addEdge(departure[i], arrival[after(i)], outline[i].sweep);
    }
  }
}

Figure withRoundCorners(const Figure& figure, double share) {
  Sketch sketch;
  std::vector<Ref> ends;
  for (const Primitive& primitive : figure) {
    for (const Ref end : pointsOf(sketch.add(primitive), primitive.shape) | std::views::filter(isEnd)) {
      for (const Ref other : ends) {
        if (distance(sketch.position(end), sketch.position(other)) < 1e-9) join(sketch, other, end);
      }
      ends.push_back(end);
    }
  }
  const std::vector<Joint> corners = cornersAmong(sketch, ends);
  try {
    return corners.empty() ? figure
                           : figureOf(fillet(sketch, corners, filletRoom(sketch, corners, share)).sketch);
  } catch (const Error&) {
    return figure;
  }
}

Outline rectangle(Vec2 center, double width, double height) {
  const double x = width / 2;
  const double y = height / 2;
  return {{center + Vec2{-x, -y}}, {center + Vec2{x, -y}}, {center + Vec2{x, y}}, {center + Vec2{-x, y}}};
}

Outline regularPolygon(Vec2 center, double radius, int sides, double firstAngle) {
  Outline outline;
  for (int i = 0; i < sides; ++i) {
    outline.push_back({center + heading(firstAngle + kTau * i / sides) * radius});
  }
  return outline;
}

void addBelt(Figure& figure, const std::vector<Circle>& pulleys) {
  const size_t count = pulleys.size();
  const auto outwardAngle = [&](size_t i) {
    const Circle& from = pulleys[i % count];
    const Circle& to = pulleys[(i + 1) % count];
    const Vec2 span = to.center - from.center;
    return angleOf(span) - std::acos(std::clamp((from.radius - to.radius) / norm(span), -0.99, 0.99));
  };
  for (size_t i = 0; i < count; ++i) {
    const Circle& next = pulleys[(i + 1) % count];
    const Vec2 outward = heading(outwardAngle(i));
    figure.push_back(
        {Line{pulleys[i].center + outward * pulleys[i].radius, next.center + outward * next.radius}});
    figure.push_back(
        {arcAround(next, outwardAngle(i), positiveAngle(outwardAngle(i + 1) - outwardAngle(i)))});
  }
}

Bounds boundsOf(const Figure& figure) {
  Bounds bounds;
  for (const Primitive& primitive : figure) bounds.add(boundsOf(primitive.shape));
  return bounds;
}

Figure mapped(Figure figure, const std::function<Vec2(Vec2)>& map) {
  for (Primitive& primitive : figure) primitive.shape = mapped(primitive.shape, map);
  return figure;
}

Figure figureOf(const Sketch& sketch) {
  Figure figure;
  for (const Primitive& primitive : sketch.primitives()) figure.push_back(primitive);
  return figure;
}

}  // namespace inkcad
