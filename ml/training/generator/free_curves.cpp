#include "core/geometry/curves.h"
#include "core/ink/fit.h"
#include "ml/training/generator/families.h"

namespace inkcad::families {
namespace {

constexpr int kPoints = 20;

template <class Place>
Spline sampled(bool closed, const Place& placeAt) {
  std::vector<Vec2> points;
  for (int i = 0; i < kPoints + (closed ? 0 : 1); ++i)
    points.push_back(placeAt(static_cast<double>(i) / kPoints));
  return Spline(std::move(points), closed);
}

Spline anyOpenCurve(Random& random) {
  const double phase = random.angle();
  switch (random.integer(0, 8)) {
    case 0:
    case 1: {  // Wave.
      const double cycles = random.uniform(0.8, 3.2);
      const double height = random.uniform(0.08, 0.4) / std::sqrt(cycles);
      const double fade = random.oneOf({0.0, random.uniform(-0.8, 0.8)});
      const double ripple = random.oneOf({0.0, random.uniform(0, 0.5)});
      const double pace = random.uniform(0.4, 2);
      return sampled(false, [&](double t) {
        const double angle = phase + kTau * cycles * t;
        return Vec2{t, height * (1 + fade * (t - 0.5)) * (std::sin(angle) + ripple * std::sin(pace * angle))};
      });
    }
    case 2: {  // One Bézier curve.
      const Vec2 b = Vec2{0.3, 0} + random.offset(0.6);
      const Vec2 c = Vec2{0.7, 0} + random.offset(0.6);
      return sampled(
          false, [&](double t) { return (b * (1 - t) + c * t) * (3 * t * (1 - t)) + Vec2{t * t * t, 0}; });
    }
    case 3:
    case 4: {  // Steered: meanders, scrolls and spirals.
      const Vec2 swing = random.offset(0.8);
      const double pace = random.uniform(3, 13);
      const double curl = random.oneOf({0.0, random.normal(2), random.uniform(4, 10)});
      Vec2 at;
      return sampled(false, [&](double t) {
        return at += heading(swing.x * std::sin(phase + pace * t) + swing.y * std::sin(0.55 * pace * t) +
                             curl * t * (0.4 + 0.6 * t)) /
                     kPoints;
      });
    }
    case 5:
    case 6: {  // Through heights at even steps.
      const int count = random.integer(4, 8);
      const double spread = random.uniform(0.07, 0.3);
      std::vector<Vec2> points;
      for (int i = 0; i < count; ++i)
        points.push_back({(i + random.normal(0.15)) / count, random.normal(spread)});
      return Spline(std::move(points));
    }
    default: {  // Through a walk.
      std::vector<Vec2> points{{}};
      double bearing = 0;
      for (int i = random.integer(3, 7); i > 0; --i) {
        points.push_back(points.back() + heading(bearing) * random.uniform(0.6, 1.4));
        bearing += random.sign() * random.uniform(0.3, 1.7);
      }
      return Spline(std::move(points));
    }
  }
}

/// An oval bent round a centre beside it.
Spline anyBean(Random& random) {
  const double girth = random.uniform(0.35, 0.7);
  const double taper = random.oneOf({0.0, random.uniform(0, 0.35)});
  const double bend = random.uniform(0.5, 1.15);
  return sampled(true, [&](double t) {
    const Vec2 p = heading(kTau * t);
    return heading(bend * p.x) * (1 / bend + girth * p.y * (1 + taper * p.x));
  });
}

Spline anyClosedCurve(Random& random) {
  if (random.chance(0.2)) return anyBean(random);
  const double squash = random.chance(0.5) ? 1 : random.uniform(0.3, 0.9);
  if (random.chance(0.4)) {
    const int count = random.integer(5, 10);
    const double hollow = random.uniform(0.3, 0.7);
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
      const Vec2 p = heading(kTau * (i + random.normal(0.12)) / count) * random.uniform(hollow, 1);
      points.push_back({p.x, p.y * std::sqrt(squash)});
    }
    return Spline(std::move(points), true);
  }
  std::array<Vec2, 5> lobes{};
  const double strength = random.oneOf({0.0, 0.06, 0.15, 0.22, 0.22});
  for (size_t k = 1; k < lobes.size(); ++k) lobes[k] = random.offset(strength / std::pow(k, 0.8));
  if (random.chance(0.15))
    lobes.at(random.index(3) + 2) = heading(random.angle()) * random.uniform(0.12, 0.3);
  return sampled(true, [&](double t) {
    double radius = 1;
    for (size_t k = 0; k < lobes.size(); ++k)
      radius += dot(lobes[k], heading(static_cast<double>(k + 1) * kTau * t));
    const Vec2 p = heading(kTau * t) * std::max(radius, 0.25);
    return Vec2{p.x, p.y * squash};
  });
}

/// Plainly no arc or circle by an unsteady hand, and with no bend so tight as to be a corner.
bool looksFree(const Spline& spline) {
  constexpr int kSteps = 80;
  const double size = spline.bounds().longSide();
  const double step = 0.04 * size / spline.length();
  std::vector<Vec2> points;
  for (int i = 0; i <= kSteps; ++i) {
    const double t = static_cast<double>(i) / kSteps;
    if (std::abs(angleBetween(spline.tangentAt(t), spline.tangentAt(t + step))) > 0.95) return false;
    points.push_back(spline.pointAt(t));
  }
  return fitError(fitShape(spline.closed() ? Kind::Circle : Kind::Arc, points), points) >
             (spline.closed() ? 0.055 : 0.038) * size &&
         selfCrossings(spline).empty();
}

}  // namespace

Shape freeCurve(bool closed, Random& random) {
  while (true) {
    const Spline spline = closed ? anyClosedCurve(random) : anyOpenCurve(random);
    if (!spline.isDegenerate() && looksFree(spline)) return scaled(spline, 1 / spline.bounds().longSide());
  }
}

Figure freeForm(Random& random) {
  if (random.chance(0.62)) {
    const Shape curve = freeCurve(random.chance(0.42), random);
    const double turn = random.chance(0.6) ? random.angle() : 0;
    return mapped(Figure{{curve}}, [&](Vec2 p) { return rotated(p, turn); });
  }
  const Shape drawn = freeCurve(false, random);
  const Vec2 chord = endOf(drawn) - startOf(drawn);
  if (norm(chord) < 0.6) return {{drawn}};
  const Shape curve = mapped(drawn, [&](Vec2 p) { return rotated(p - startOf(drawn), -angleOf(chord)); });
  const Vec2 start = startOf(curve);
  const Vec2 end = endOf(curve);
  const double floor = boundsOf(curve).min.y - random.uniform(0.1, 0.6);
  Figure figure{{curve}};
  switch (random.integer(0, 5)) {
    case 0:  // A plate with one free edge.
      addOutline(figure, {{end}, {{end.x, floor}}, {{start.x, floor}}, {start}}, Closure::Open);
      if (random.chance(0.4)) figure.push_back({Circle{{end.x / 2, floor + 0.06}, 0.035}});
      break;
    case 1:
      addOutline(figure, {{.at = end, .sweep = random.oneOf({0.0, -random.uniform(1.5, 3.5)})}, {start}},
                 Closure::Open);
      break;
    case 2: {  // A vase, or a leaf.
      const double axis = random.chance(0.3) ? 0 : (floor + boundsOf(curve).min.y) / 2;
      figure.push_back({mapped(curve, [&](Vec2 p) { return Vec2{p.x, 2 * axis - p.y}; })});
      for (const Vec2 p : {start, end}) addOutline(figure, {{p}, {{p.x, 2 * axis - p.y}}}, Closure::Open);
      break;
    }
    default:  // Carried on at its ends, smoothly or not.
      for (const double t : {0.0, 1.0}) {
        if (t == 1 && random.chance(0.4)) break;
        const double kink = random.chance(0.7) ? 0 : random.sign() * random.uniform(0.6, 2.2);
        const double sweep = random.chance(0.75) ? 0 : random.sign() * random.uniform(1.5, kPi);
        const Vec2 from = t == 0 ? start : end;
        const Vec2 way = rotated(tangentAt(curve, t) * (2 * t - 1), kink + sweep / 2);
        addOutline(figure, {{.at = from, .sweep = sweep}, {from + way * random.uniform(0.45, 1)}},
                   Closure::Open);
      }
  }
  return figure;
}

}  // namespace inkcad::families
