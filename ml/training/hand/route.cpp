#include "ml/training/hand/route.h"

#include <numeric>

#include "core/geometry/curves.h"

namespace inkcad {
namespace {

constexpr double kTouching = 1e-3;  // Pixels.

Leg part(const Leg& leg, double from, double to) { return {partOf(leg.shape, from, to), leg.primitive}; }

void reverse(Route& route) {
  std::ranges::reverse(route);
  for (Leg& leg : route) leg.shape = reversed(leg.shape);
}

/// Goes on from the route's end through primitives not yet drawn, for as long as the pen stays down.
void extend(Route& route, const Figure& figure, std::vector<int>& waiting, double keepDown, Random& random) {
  while (random.chance(keepDown)) {
    const Vec2 at = endOf(route.back().shape);
    const auto next = std::ranges::find_if(waiting, [&](int index) {
      const Primitive& primitive = figure[static_cast<size_t>(index)];
      return !primitive.construction && hasEnds(primitive.shape) &&
             std::min(distance(startOf(primitive.shape), at), distance(endOf(primitive.shape), at)) <
                 kTouching;
    });
    if (next == waiting.end()) return;
    const Shape& shape = figure[static_cast<size_t>(*next)].shape;
    route.push_back({distance(startOf(shape), at) < kTouching ? shape : reversed(shape), *next});
    waiting.erase(next);
  }
}

/// Goes back over the last line, if that leads to something not yet drawn.
void doubleBack(Route& route, const Figure& figure, std::vector<int>& waiting, Random& random) {
  if (route.size() < 2 || !isLine(route.back().shape)) return;
  route.push_back(part(route.back(), 1, 0));
  const size_t count = route.size();
  extend(route, figure, waiting, 0.9, random);
  if (route.size() == count) route.pop_back();
}

/// Goes on round a circle that the route ends on.
void joinCircle(Route& route, const Figure& figure, std::vector<int>& waiting, Random& random) {
  const Vec2 at = endOf(route.back().shape);
  const auto ring = std::ranges::find_if(waiting, [&](int index) {
    const Primitive& primitive = figure[static_cast<size_t>(index)];
    return !primitive.construction && kindOf(primitive.shape) == Kind::Circle &&
           distanceTo(primitive.shape, at) < kTouching;
  });
  if (ring == waiting.end()) return;
  const Circle circle = circleOf(figure[static_cast<size_t>(*ring)].shape);
  route.push_back(
      {arcAround(circle, angleOf(at - circle.center), random.sign() * random.uniform(6, 6.27)), *ring});
  waiting.erase(ring);
}

/// People start a loop in the middle of a side, and run on past its start.
void varyLoop(Route& route, const Habits& habits, Random& random) {
  if (isSpline(route.front().shape)) return;
  if (random.chance(0.2)) {
    const double t = random.uniform(0.1, 0.9);
    route.push_back(part(route.front(), 0, t));
    route.front() = part(route.front(), t, 1);
  }
  if (random.chance(0.08 + 0.22 * habits.sloppiness)) {
    route.push_back(part(route.front(), 0, random.logUniform(0.04, 0.6)));
  }
}

/// A hasty pen runs past a corner and comes back, or goes back over the start of its first line.
void overshoot(Route& route, const Habits& habits, Random& random) {
  const double chance = 0.05 * habits.sloppiness * habits.sloppiness;
  for (size_t i = route.size() - 1; i > 0; --i) {
    const Shape& next = route[i].shape;
    const Leg leg = route[i - 1];
    if (!isLine(leg.shape) || dot(tangentAt(leg.shape, 1), tangentAt(next, 0)) > 0.7 ||
        !random.chance(chance))
      continue;
    const double reach = std::min(lengthOf(leg.shape), lengthOf(next)) * random.uniform(0.04, 0.15);
    const Line past{endOf(leg.shape), endOf(leg.shape) + tangentAt(leg.shape, 1) * reach};
    route.insert(route.begin() + static_cast<std::ptrdiff_t>(i),
                 {{past, leg.primitive}, {reversed(past), leg.primitive}});
  }
  if (isLine(route.front().shape) && random.chance(chance))
    route.insert(route.begin(), part(route.front(), random.logUniform(0.05, 0.6), 0));
}

void addWithSlips(std::vector<Route>& routes, Route route, const Habits& habits, Random& random) {
  const size_t index = random.index(route.size());
  const Leg leg = route[index];
  const auto place = route.begin() + static_cast<std::ptrdiff_t>(index);
  if (isSpline(leg.shape) || isSpline(route.back().shape)) {
    routes.push_back(std::move(route));
    return;
  }
  if (random.chance(0.03 * habits.sloppiness)) {
    route.push_back(part(route.back(), 1, random.uniform(0, 0.85)));
  } else if (random.chance(0.07)) {  // Lifts in the middle of a primitive.
    const double t = random.uniform(0.15, 0.85);
    Route rest(place, route.end());
    rest.front() = part(leg, t - random.uniform(-0.02, 0.1), 1);
    route.resize(index);
    route.push_back(part(leg, 0, t));
    routes.push_back(std::move(route));
    if (random.chance(0.25)) reverse(rest);
    route = std::move(rest);
  }
  routes.push_back(std::move(route));
  if (random.chance(0.025)) routes.push_back({part(leg, random.uniform(0, 0.3), random.uniform(0.7, 1))});
}

}  // namespace

std::vector<Route> planRoutes(const Figure& figure, const Habits& habits, Random& random) {
  std::vector<int> waiting(figure.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  if (random.chance(0.5)) {
    random.shuffle(waiting);
  } else {
    std::ranges::reverse(waiting);
  }

  std::vector<Route> routes;
  while (!waiting.empty()) {
    const int index = waiting.back();
    waiting.pop_back();
    const Primitive& first = figure[static_cast<size_t>(index)];
    Route route{{random.chance(0.5) ? first.shape : reversed(first.shape), index}};
    if (isSpline(first.shape) && !hasEnds(first.shape)) {
      const double start = random.uniform(-0.5, 0.5);
      routes.push_back(
          {part(route.front(), start, start + random.uniform(0.99, 1.03 + 0.05 * habits.sloppiness))});
      continue;
    }
    if (first.construction || !hasEnds(first.shape)) {
      if (!first.construction && isRound(first.shape) && random.chance(0.05)) {  // A circle in two halves.
        const double start = random.angle();
        const double sweep = random.uniform(2, 4.3);
        routes.push_back({{arcAround(circleOf(first.shape), start, sweep), index}});
        route = {{arcAround(circleOf(first.shape), start, sweep - kTau), index}};
      }
      routes.push_back(std::move(route));
      continue;
    }
    extend(route, figure, waiting, habits.keepDown, random);
    if (random.chance(0.25 * habits.sloppiness)) doubleBack(route, figure, waiting, random);
    if (random.chance(0.6 * habits.sloppiness)) joinCircle(route, figure, waiting, random);
    reverse(route);
    extend(route, figure, waiting, habits.keepDown, random);
    if (distance(startOf(route.front().shape), endOf(route.back().shape)) < kTouching) {
      varyLoop(route, habits, random);
    }
    overshoot(route, habits, random);
    addWithSlips(routes, std::move(route), habits, random);
  }
  return routes;
}

}  // namespace inkcad
