#include "core/cut/arrangement.h"

#include <map>
#include <numeric>

namespace inkcad {
namespace {

std::vector<Shape> backwards(std::vector<Shape> shapes) {
  std::ranges::reverse(shapes);
  for (Shape& shape : shapes) shape = reversed(shape);
  return shapes;
}

/// How far the chain runs before it has turned a quarter circle.
double reachOf(const Chain& chain) {
  double turned = 0;
  for (size_t i = 0; i < chain.pieces().size(); ++i) {
    const double turn = std::abs(turnOf(chain.pieces()[i]));
    if (turned + turn > kPi / 2) return chain.along(i, (kPi / 2 - turned) / turn);
    turned += turn;
  }
  return chain.length();
}

/// A curve's way through a vertex, as the two half-edges that leave it.
struct Passage {
  std::array<HalfEdge, 2> halves;
  size_t curve;
};

}  // namespace

Arrangement::Arrangement(const Sketch& sketch) : junctions_(sketch), fans_(vertices().size()) {
  const std::vector<std::vector<HalfEdge>> routes = addEdges();
  for (HalfEdge half = 0; half < 2 * edges_.size(); ++half) fans_[originOf(half)].push_back(half);
  placeInFan_.resize(2 * edges_.size());
  for (std::vector<HalfEdge>& fan : fans_) {
    if (fan.size() > 2) sortFan(fan);
    for (size_t i = 0; i < fan.size(); ++i) placeInFan_[fan[i]] = i;
  }
  findCrossings(routes);
}

std::vector<std::vector<HalfEdge>> Arrangement::addEdges() {
  std::vector<size_t> longestFirst(curves().size());
  std::iota(longestFirst.begin(), longestFirst.end(), 0);
  std::ranges::stable_sort(longestFirst, std::greater{},
                           [&](size_t i) { return curves()[i].chain.length(); });
  std::map<std::pair<size_t, size_t>, std::vector<HalfEdge>> between;
  const auto runsAlong = [&](const Chain& a, const Chain& b) {
    return std::ranges::all_of(std::array{0.5, 0.15, 0.3, 0.7, 0.85}, [&](double t) {
      // Each may have been moved by a gap.
      return distance(a.pointAt(t * a.length()), b.pointAt(t * b.length())) < 2 * gap();
    });
  };
  std::vector<std::vector<HalfEdge>> routes(curves().size());
  for (const size_t index : longestFirst) {
    const CutCurve& curve = curves()[index];
    const bool closed = !hasEnds(curve.primitive.shape);
    const int drawn = closed ? 1 : curve.copies;
    std::vector<HalfEdge>& route = routes[index];
    for (size_t i = 1; i < curve.stops.size(); ++i) {
      const Stop from = curve.stops[i - 1];
      const Stop to = curve.stops[i];
      const bool speck = to.along - from.along < 4 * gap() || isLine(curve.primitive.shape);
      if (from.vertex == to.vertex && speck) continue;
      std::vector<HalfEdge>& others = between[{from.vertex, to.vertex}];
      const auto same = std::ranges::find_if(others, [&](HalfEdge other) {
        return runsAlong(Chain(stretchOf(index, from, to)), chainOf(other));
      });
      if (same != others.end()) {
        edges_[*same / 2].drawn += drawn;
        edges_[*same / 2].overlaid = true;
        route.push_back(*same);
        continue;
      }
      route.push_back(2 * edges_.size());
      others.push_back(route.back());
      between[{to.vertex, from.vertex}].push_back(twinOf(route.back()));
      edges_.push_back({.curve = index, .from = from, .to = to, .drawn = drawn});
    }
    for (size_t i = 0; i + (closed ? 0 : 1) < route.size(); ++i) {
      const HalfEdge next = route[(i + 1) % route.size()];
      const auto isOwn = [&](HalfEdge half) { return half % 2 == 0 && edgeOf(half).curve == index; };
      if (isOwn(route[i]) && isOwn(next) && (closed || next > route[i]))
        edges_[route[i] / 2].onward = next / 2;
    }
  }
  return routes;
}

void Arrangement::sortFan(std::vector<HalfEdge>& fan) const {
  constexpr double kClearlyApart = 0.2;  // Radians: more than closing a gap tilts any but the shortest edge.
  struct Ray {
    HalfEdge half;
    Chain chain;
    double angle;
  };
  std::vector<Ray> rays;
  for (const HalfEdge half : fan) {
    Chain chain = chainOf(half);
    const double angle = angleOf(tangentAt(chain.pieces().front(), 0));
    rays.push_back({half, std::move(chain), angle});
  }
  std::ranges::sort(rays, {}, &Ray::angle);
  // The list is to begin after the widest opening, so that no bundle of rays spans its ends.
  size_t first = 0;
  const auto openingBefore = [&](size_t i) {
    return i > 0 ? rays[i].angle - rays[i - 1].angle : rays[0].angle + kTau - rays.back().angle;
  };
  for (size_t i = 1; i < rays.size(); ++i) first = openingBefore(i) > openingBefore(first) ? i : first;
  for (size_t i = 0; i < first; ++i) rays[i].angle += kTau;
  std::ranges::rotate(rays, rays.begin() + static_cast<std::ptrdiff_t>(first));
  // Edges that leave in about one direction, as tangents do, are told apart by where they have got to further
  // on.
  for (auto bundle = rays.begin(); bundle != rays.end();) {
    auto end = std::adjacent_find(
        bundle, rays.end(), [](const Ray& a, const Ray& b) { return b.angle - a.angle > kClearlyApart; });
    if (end != rays.end()) ++end;
    double reach = Bounds::kFar;
    for (auto ray = bundle; ray != end; ++ray)
      reach = std::min({reach, reachOf(ray->chain), ray->chain.length() / 2});
    for (auto ray = bundle; ray != end; ++ray)
      ray->angle += angleBetween(heading(ray->angle), ray->chain.pointAt(reach) - ray->chain.pointAt(0));
    std::ranges::sort(bundle, end, {}, &Ray::angle);
    bundle = end;
  }
  std::ranges::transform(rays, fan.begin(), &Ray::half);
}

void Arrangement::findCrossings(const std::vector<std::vector<HalfEdge>>& routes) {
  std::vector<std::vector<Passage>> passages(vertices().size());
  std::vector<std::vector<std::pair<HalfEdge, size_t>>> ends(vertices().size());
  for (size_t curve = 0; curve < routes.size(); ++curve) {
    const std::vector<HalfEdge>& route = routes[curve];
    if (route.empty()) continue;
    for (size_t i = 1; i < route.size(); ++i)
      passages[originOf(route[i])].push_back({{twinOf(route[i - 1]), route[i]}, curve});
    if (!hasEnds(curves()[curve].primitive.shape)) {
      passages[originOf(route.front())].push_back({{twinOf(route.back()), route.front()}, curve});
      continue;
    }
    for (const HalfEdge half : {route.front(), twinOf(route.back())})
      ends[originOf(half)].emplace_back(half, curve);
  }
  const auto alternate = [&](const Passage& a, const Passage& b) {
    const auto [low, high] = std::minmax({placeInFan_[a.halves[0]], placeInFan_[a.halves[1]]});
    const auto [first, last] = std::minmax({placeInFan_[b.halves[0]], placeInFan_[b.halves[1]]});
    return (low < first && first < high && high < last) || (first < low && low < last && last < high);
  };
  for (size_t vertex = 0; vertex < passages.size(); ++vertex) {
    std::vector<Passage>& through = passages[vertex];
    // An outline also crosses a curve if it has a corner just there.
    if (const auto& pair = ends[vertex]; pair.size() == 2)
      through.push_back({{pair[0].first, pair[1].first}, pair[0].second});
    for (auto a = through.begin(); a != through.end(); ++a) {
      const auto b =
          std::find_if(a + 1, through.end(), [&](const Passage& other) { return alternate(*a, other); });
      if (b == through.end()) continue;
      const auto [first, second] =
          std::minmax(curves()[a->curve].primitive.id, curves()[b->curve].primitive.id);
      crossings_.push_back({first, second, vertices()[vertex], vertex});
      break;
    }
  }
}

std::vector<std::vector<HalfEdge>> Arrangement::cycles(const std::function<bool(HalfEdge)>& test) const {
  std::vector<std::vector<HalfEdge>> found;
  std::vector<bool> walked(2 * edges_.size());
  for (HalfEdge start = 0; start < walked.size(); ++start) {
    if (walked[start] || !test(start)) continue;
    std::vector<HalfEdge>& cycle = found.emplace_back();
    for (HalfEdge half = start; !walked[half];) {
      walked[half] = true;
      cycle.push_back(half);
      // The sharpest turn to the left keeps to the same face.
      const std::vector<HalfEdge>& fan = fans_[originOf(twinOf(half))];
      const size_t back = placeInFan_[twinOf(half)];
      for (size_t step = 1; step <= fan.size(); ++step) {
        const HalfEdge next = fan[(back + fan.size() - step) % fan.size()];
        if (!test(next)) continue;
        half = next;
        break;
      }
    }
  }
  return found;
}

std::vector<std::vector<HalfEdge>> Arrangement::runs(
    const std::function<bool(HalfEdge)>& test, const std::function<bool(HalfEdge, HalfEdge)>& alike) const {
  const auto next = [&](size_t edge) {
    const size_t onward = edges_[edge].onward;
    return onward != kNone && test(2 * edge) && test(2 * onward) && alike(2 * edge, 2 * onward) ? onward
                                                                                                : kNone;
  };
  std::vector<bool> follows(edges_.size());
  for (size_t edge = 0; edge < edges_.size(); ++edge) {
    if (next(edge) != kNone) follows[next(edge)] = true;
  }
  std::vector<std::vector<HalfEdge>> found;
  std::vector<bool> taken(edges_.size());
  // A run right round a closed curve has no first edge.
  for (const bool anywhere : {false, true}) {
    for (size_t first = 0; first < edges_.size(); ++first) {
      if (taken[first] || !test(2 * first) || (follows[first] && !anywhere)) continue;
      found.emplace_back();
      for (size_t edge = first; edge != kNone && !taken[edge]; edge = next(edge)) {
        taken[edge] = true;
        found.back().push_back(2 * edge);
      }
    }
  }
  std::ranges::stable_sort(found, {}, [&](const auto& run) { return edgeOf(run.front()).curve; });
  return found;
}

bool Arrangement::carriesOn(HalfEdge first, HalfEdge second) const {
  if (first % 2 != second % 2) return false;
  return first % 2 == 0 ? edgeOf(first).onward == second / 2 : edgeOf(second).onward == first / 2;
}

std::vector<Shape> Arrangement::shapesAlong(std::span<const HalfEdge> walk) const {
  std::vector<HalfEdge> halves(walk.begin(), walk.end());
  const auto breaks = [&](HalfEdge a, HalfEdge b) { return !carriesOn(a, b); };
  if (const auto last = std::ranges::adjacent_find(halves, breaks);
      last != halves.end() && carriesOn(halves.back(), halves.front()))
    std::ranges::rotate(halves, last + 1);
  std::vector<Shape> shapes;
  for (auto first = halves.begin(); first != halves.end();) {
    auto end = std::adjacent_find(first, halves.end(), breaks);
    if (end != halves.end()) ++end;
    const bool forward = *first % 2 == 0;
    const Edge& earliest = edgeOf(forward ? *first : end[-1]);
    Stop to = edgeOf(forward ? end[-1] : *first).to;
    if (to.along <= earliest.from.along && end - first > 1)
      to.along += curves()[earliest.curve].chain.length();
    std::vector<Shape> stretch = stretchOf(earliest.curve, earliest.from, to);
    std::ranges::move(forward ? stretch : backwards(stretch), std::back_inserter(shapes));
    first = end;
  }
  return shapes;
}

std::optional<Circle> Arrangement::circleAlong(std::span<const HalfEdge> walk) const {
  const size_t curve = edgeOf(walk.front()).curve;
  const Shape& shape = curves()[curve].primitive.shape;
  if (!isRound(shape) || originOf(walk.front()) != originOf(twinOf(walk.back())) ||
      std::ranges::any_of(walk, [&](HalfEdge half) { return edgeOf(half).curve != curve; }))
    return {};
  return circleOf(shape);
}

std::vector<Shape> Arrangement::stretchOf(size_t curve, Stop from, Stop to) const {
  const Chain& chain = curves()[curve].chain;
  const Shape& shape = curves()[curve].primitive.shape;
  const Vec2 start = vertices()[from.vertex];
  const Vec2 end = vertices()[to.vertex];
  if (isLine(shape) || to.along - from.along < gap()) return {Line{start, end}};
  std::vector<Shape> pieces;
  if (isSpline(shape)) {
    pieces = chain.between(from.along, to.along);
  } else if (from.vertex == to.vertex) {
    const Vec2 opposite = chain.pointAt((from.along + to.along) / 2);
    const double turn = std::copysign(kPi, turnOf(shape));
    return {pieceThrough(start, opposite, turn), pieceThrough(opposite, end, turn)};
  } else {
    pieces = {pieceBetween(shape, from.along / chain.length(), to.along / chain.length())};
  }
  // A piece that is hardly longer than the move would lose its direction.
  const auto isLost = [&](const Shape& piece, double move) {
    return lengthOf(piece) < 4 * move + 1e-2 * gap();
  };
  if (pieces.size() > 1 && isLost(pieces.front(), distance(startOf(pieces.front()), start)))
    pieces.erase(pieces.begin());
  if (pieces.size() > 1 && isLost(pieces.back(), distance(endOf(pieces.back()), end))) pieces.pop_back();
  for (size_t i = 0; i < pieces.size(); ++i)
    pieces[i] = pinned(pieces[i], i == 0 ? start : endOf(pieces[i - 1]),
                       i + 1 == pieces.size() ? end : endOf(pieces[i]));
  return pieces;
}

Chain Arrangement::chainOf(HalfEdge half) const {
  const std::vector<Shape> pieces = stretchOf(edgeOf(half).curve, edgeOf(half).from, edgeOf(half).to);
  return Chain(half % 2 == 0 ? pieces : backwards(pieces));
}

}  // namespace inkcad
