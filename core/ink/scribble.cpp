#include "core/ink/scribble.h"

namespace inkcad {
namespace {

// Lengths are screen pixels.
constexpr double kLargestDab = 14;
constexpr double kLeastSwing = 7;
constexpr double kFinestTeeth = 15;  // From tip to tip.
constexpr double kWidestLoops = 70;
constexpr double kReach = 5;
constexpr double kSpacing = 2;
constexpr double kMostSamples = 4000;
constexpr size_t kFewestLegs = 5;
constexpr size_t kFewestPasses = 3;

/// The samples at which the path turns back along an axis, between its first and its last.
std::vector<size_t> turnsAlong(const std::vector<Vec2>& path, Vec2 axis, double swing) {
  std::vector<size_t> turns{0};
  size_t furthest = 0;
  double way = 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const double ahead = dot(path[i] - path[furthest], axis);
    if (ahead * way > 0) {
      furthest = i;
    } else if (std::abs(ahead) > swing) {
      if (way != 0) turns.push_back(furthest);
      way = ahead;
      furthest = i;
    }
  }
  turns.push_back(furthest);
  return turns;
}

double medianOf(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

bool isTight(const std::vector<Vec2>& path, const std::vector<size_t>& turns, double pixel) {
  if (turns.size() <= kFewestLegs) return false;
  std::vector<double> pitches;
  std::vector<double> legs;
  for (size_t i = 2; i < turns.size(); ++i) {
    pitches.push_back(distance(path[turns[i - 2]], path[turns[i]]) / pixel);
    legs.push_back(distance(path[turns[i - 1]], path[turns[i]]) / pixel);
  }
  const double pitch = medianOf(pitches);
  const double leg = medianOf(legs);
  double chords = 0;
  double travelled = 0;
  for (size_t i = 1; i < turns.size(); ++i) chords += distance(path[turns[i - 1]], path[turns[i]]);
  for (size_t i = 1; i < path.size(); ++i) travelled += distance(path[i - 1], path[i]);
  // Going round a hole a few times only draws it, and an outline with some fine teeth is mostly not legs.
  const bool loops = travelled > 1.3 * chords;
  if (loops && (leg > kWidestLoops || turns.size() < 2 * kFewestLegs || travelled > 2 * chords)) return false;
  const bool even =
      std::ranges::count_if(pitches, [&](double p) { return p > 3 * kFinestTeeth + 0.3 * leg; }) == 0;
  return even && pitch < std::min(std::max(kFinestTeeth, 0.14 * leg), 0.8 * leg);
}

/// The number of legs that pass over the shape. Their tips are left out: they brush an edge's neighbours.
size_t passesOver(const Shape& shape, const std::vector<Vec2>& path, const std::vector<size_t>& turns,
                  double reach) {
  size_t passes = 0;
  for (size_t leg = 1; leg < turns.size(); ++leg) {
    const size_t tip = (turns[leg] - turns[leg - 1]) / 6;
    const auto middle = std::span(path).subspan(turns[leg - 1] + tip, turns[leg] - turns[leg - 1] - 2 * tip);
    if (std::ranges::any_of(middle, [&](Vec2 p) { return distanceTo(shape, p) < reach; })) ++passes;
  }
  return passes;
}

bool isCovered(const Shape& shape, const std::vector<Vec2>& path, double reach) {
  return std::ranges::all_of(std::initializer_list<double>{0, 0.25, 0.5, 0.75, 1}, [&](double t) {
    return std::ranges::any_of(path,
                               [at = pointAt(shape, t), reach](Vec2 p) { return distance(p, at) < reach; });
  });
}

}  // namespace

Selection scribbledOut(const Drawing& drawing, const PenStroke& stroke) {
  const Bounds bounds = boundsOf(stroke.samples);
  if (bounds.longSide() < kLargestDab * stroke.pixel) return {};
  const Stroke even =
      resampled(stroke.samples, std::max(kSpacing * stroke.pixel, lengthOf(stroke.samples) / kMostSamples));
  const std::vector<Vec2> path = pointsOf(even);
  Vec2 mainWay;
  for (size_t i = 1; i < path.size(); ++i) mainWay += withDoubledAngle(path[i] - path[i - 1]);
  const std::vector<size_t> turns =
      turnsAlong(path, heading(angleOf(mainWay) / 2), kLeastSwing * stroke.pixel);
  if (!isTight(path, turns, stroke.pixel)) return {};

  const double reach = kReach * stroke.pixel;
  std::vector<std::pair<const Primitive*, size_t>> passed;
  size_t most = 0;
  for (const Primitive& primitive : drawing.sketch.primitives()) {
    if (norm(boundsOf(primitive.shape).gapTo(bounds)) > reach) continue;
    passed.emplace_back(&primitive, passesOver(primitive.shape, path, turns, reach));
    most = std::max(most, passed.back().second);
  }
  Selection erased{.strokes = looseInkNear(drawing, even, reach)};
  for (const auto& [primitive, passes] : passed) {
    if ((passes >= kFewestPasses && 2 * passes > most) || isCovered(primitive->shape, path, 1.5 * reach)) {
      erased.refs.push_back({primitive->id});
    }
  }
  return erased;
}

std::set<Id> looseInkNear(const Drawing& drawing, const Stroke& path, double reach) {
  const Bounds bounds = boundsOf(path);
  std::set<Id> near;
  for (const KeptStroke& stroke : drawing.ink.all()) {
    if (!stroke.primitives.empty() || norm(boundsOf(*stroke.samples).gapTo(bounds)) > reach) continue;
    const Stroke& ink = *stroke.samples;
    for (size_t i = 0; i < ink.size() && !near.contains(stroke.id); ++i) {
      const Shape step = Line{ink[i].at, ink[std::min(i + 1, ink.size() - 1)].at};
      if (std::ranges::any_of(path,
                              [&](const InkSample& sample) { return distanceTo(step, sample.at) < reach; }))
        near.insert(stroke.id);
    }
  }
  return near;
}

}  // namespace inkcad
