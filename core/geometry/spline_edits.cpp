#include "core/geometry/spline_edits.h"

namespace inkcad {
namespace {

/// Each end's neighbours swung about it; those further in follow less.
Spline swung(const Spline& spline, Vec2 angles) {
  const std::vector<Vec2>& given = spline.points();
  std::vector<Vec2> points = given;
  const size_t last = points.size() - 1;
  for (size_t i = 1; i < last; ++i) {
    const auto swing = [&](Vec2 end, size_t steps, double angle) {
      const double share = steps == 1 ? 1 : (steps == 2 && last > 4 ? 0.3 : 0);
      return rotated(given[i] - end, angle * share) - (given[i] - end);
    };
    points[i] += swing(given.front(), i, angles.x) + swing(given.back(), last - i, angles.y);
  }
  return Spline(std::move(points));
}

/// The arc that leaves `start` this way, or the line if it hardly bends.
Shape arcFrom(Vec2 start, Vec2 way, Vec2 end) {
  const double half = angleBetween(way, end - start);
  if (std::abs(half) < 1e-5) return Line{start, end};
  return Arc{start, end, distance(start, end) / 2 * std::tan(half / 2)};
}

void addArcs(const Spline& spline, double from, double to, double tolerance, std::vector<Shape>& arcs) {
  constexpr double kFinest = 1e-6;  // At a cusp no arcs will ever do.
  const Vec2 start = spline.pointAt(from);
  const Vec2 end = spline.pointAt(to);
  const Vec2 chord = end - start;
  const double first = angleBetween(chord, spline.tangentAt(from));
  const double last = angleBetween(chord, spline.tangentAt(to));
  // Two arcs that meet at the same distance from both ends.
  const double lean = (first - last) / 4;
  const Vec2 joint = start + chord / 2 + leftOf(chord) * (std::tan(lean) / 2);
  const std::array pair{arcFrom(start, spline.tangentAt(from), joint),
                        reversed(arcFrom(end, -spline.tangentAt(to), joint))};
  const auto isNear = [&](double share) {
    const Vec2 p = spline.pointAt(std::lerp(from, to, share));
    return std::min(distanceTo(pair[0], p), distanceTo(pair[1], p)) < 0.8 * tolerance;
  };
  if (to - from < kFinest ||
      (std::max(std::abs(first), std::abs(last)) < 1 &&
       std::ranges::all_of(std::array{0.12, 0.25, 0.37, 0.5, 0.63, 0.75, 0.88}, isNear))) {
    arcs.insert(arcs.end(), pair.begin(), pair.end());
    return;
  }
  addArcs(spline, from, (from + to) / 2, tolerance, arcs);
  addArcs(spline, (from + to) / 2, to, tolerance, arcs);
}

}  // namespace

std::span<const Vec2> innerPointsOf(const Spline& spline) {
  const std::span all(spline.points());
  return spline.closed() || spline.isDegenerate() ? all : all.subspan(1, all.size() - 2);
}

Spline aimed(const Spline& spline, const Aims& aims) {
  constexpr double kExact = 1e-12;
  constexpr double kNudge = 1e-6;
  constexpr double kWidestSwing = 0.4;
  // An end that has no aim is asked not to swing.
  const auto missOf = [&](const Spline& trial, Vec2 angles) {
    return Vec2{aims[0] ? angleBetween(*aims[0], trial.tangentAt(0)) : angles.x,
                aims[1] ? angleBetween(*aims[1], trial.tangentAt(1)) : angles.y};
  };
  if (spline.isDegenerate() || norm(missOf(spline, {})) < kExact) return spline;
  const Spline base =
      spline.points().size() > 3
          ? spline
          : Spline({spline.pointAt(0), spline.pointAt(1.0 / 3), spline.pointAt(2.0 / 3), spline.pointAt(1)});
  const auto missAt = [&](Vec2 angles) { return missOf(swung(base, angles), angles); };
  Vec2 angles;
  Vec2 miss = missAt(angles);
  for (int iteration = 0; iteration < 20 && norm(miss) >= kExact; ++iteration) {
    const Vec2 byFirst = (missAt(angles + Vec2{kNudge, 0}) - miss) / kNudge;
    const Vec2 byLast = (missAt(angles + Vec2{0, kNudge}) - miss) / kNudge;
    const Vec2 step = Vec2{cross(byLast, miss), cross(miss, byFirst)} / cross(byFirst, byLast);
    angles += step * std::min(1.0, kWidestSwing / norm(step));
    miss = missAt(angles);
  }
  return norm(miss) < 100 * kExact ? swung(base, angles) : Spline({spline.points().front()});
}

Spline stretched(const Spline& spline, Vec2 start, Vec2 end) {
  std::vector<Vec2> points = spline.points();
  const Vec2 home = points.front();
  const Vec2 chord = points.back() - home;
  if (start == home && end == points.back()) return spline;
  // The chord of a curve that nearly closes swings wildly, and is no guide to how the curve has turned.
  const double trust =
      std::min(1.0, 3 * std::min(norm(chord), distance(start, end)) / spline.bounds().longSide());
  const double turn = trust > 0 ? trust * angleBetween(chord, end - start) : 0;
  const Vec2 left = end - start - rotated(chord, turn);
  for (size_t i = 0; i < points.size(); ++i)
    points[i] = start + rotated(points[i] - home, turn) + left * spline.parameterOfPoint(i);
  points.back() = end;
  return Spline(std::move(points));
}

Spline stretchOf(const Spline& spline, double from, double to) {
  if (from > to) return std::get<Spline>(reversed(stretchOf(spline, to, from)));
  const size_t count = spline.points().size();
  const double margin = 0.25 * std::min(to - from, 1.0 / static_cast<double>(count));
  std::vector<double> places{from};
  for (const double lap : {-1, 0, 1}) {
    for (size_t i = 0; i < count && (lap == 0 || spline.closed()); ++i) {
      const double t = lap + spline.parameterOfPoint(i);
      if (t > from + margin && t < to - margin) places.push_back(t);
    }
  }
  places.push_back(to);
  // The same points make another curve once its ends are elsewhere, so more are put in where it strays.
  for (int round = 0;; ++round) {
    std::vector<Vec2> points;
    for (const double t : places) points.push_back(spline.pointAt(t));
    const Spline plain(std::move(points));
    const Spline exact = aimed(plain, {spline.tangentAt(from), spline.tangentAt(to)});
    const Spline& part = exact.isDegenerate() ? plain : exact;
    const size_t before = places.size();
    for (size_t i = before - 1; i > 0 && round < 3; --i) {
      const auto strays = [&](double share) {
        return distanceTo(part, spline.pointAt(std::lerp(places[i - 1], places[i], share))) >
               2e-3 * part.length();
      };
      if (strays(0.3) || strays(0.7))
        places.insert(places.begin() + static_cast<std::ptrdiff_t>(i), (places[i - 1] + places[i]) / 2);
    }
    if (places.size() == before) return part;
  }
}

std::vector<Shape> arcsAlong(const Spline& spline, double tolerance) {
  std::vector<Shape> arcs;
  for (size_t i = 0; i < spline.cubics().size(); ++i)
    addArcs(spline, spline.parameterOfPoint(i), spline.parameterOfPoint(i + 1), tolerance, arcs);
  return arcs;
}

}  // namespace inkcad
