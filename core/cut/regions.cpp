#include "core/cut/regions.h"

#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <numeric>
#include <set>

#include "core/geometry/box_index.h"
#include "core/geometry/curves.h"
#include "core/geometry/region.h"

namespace inkcad {
namespace {

/// The walks round the faces, when open paths are left out. Each figure has one round its outside too.
class Loops {
 public:
  explicit Loops(const Arrangement& graph) : of_(2 * graph.edges().size()) {
    number(graph.cycles([](HalfEdge) { return true; }));
    // What has one walk on both of its sides encloses nothing.
    number(graph.cycles([&](HalfEdge half) { return of_[half] != of_[twinOf(half)]; }));
    for (const std::vector<HalfEdge>& walk : walks_) {
      shapes_.push_back(graph.shapesAlong(walk));
      areas_.push_back(signedArea(shapes_.back()));
      boxes_.push_back(boundsOf(shapes_.back()));
    }
    for (const std::vector<Shape>& loop : shapes_) insides_.emplace_back(loop);
  }

  size_t size() const { return walks_.size(); }
  size_t of(HalfEdge half) const { return of_[half]; }
  const std::vector<HalfEdge>& walk(size_t loop) const { return walks_[loop]; }
  double area(size_t loop) const { return areas_[loop]; }
  const std::vector<Bounds>& boxes() const { return boxes_; }
  bool contains(size_t loop, Vec2 p) const { return insides_[loop].contains(p); }

 private:
  void number(std::vector<std::vector<HalfEdge>> walks) {
    walks_ = std::move(walks);
    std::ranges::fill(of_, kNone);
    for (size_t loop = 0; loop < walks_.size(); ++loop) {
      for (const HalfEdge half : walks_[loop]) of_[half] = loop;
    }
  }

  std::vector<size_t> of_;
  std::vector<std::vector<HalfEdge>> walks_;
  std::vector<std::vector<Shape>> shapes_;
  std::vector<double> areas_;
  std::vector<Bounds> boxes_;
  std::vector<Region> insides_;
};

/// The loops of each figure, with the one round its outside first. A figure comes before those inside it.
std::vector<std::vector<size_t>> figuresAmong(const Loops& loops) {
  std::vector<std::pair<size_t, size_t>> neighbours;
  for (size_t loop = 0; loop < loops.size(); ++loop) {
    for (const HalfEdge half : loops.walk(loop)) neighbours.emplace_back(loop, loops.of(twinOf(half)));
  }
  const std::vector<size_t> groups = groupsOf(loops.size(), neighbours);
  std::vector<std::vector<size_t>> figures(loops.size());
  for (size_t loop = 0; loop < loops.size(); ++loop) figures[groups[loop]].push_back(loop);
  std::erase_if(figures, [](const auto& figure) { return figure.empty(); });
  // The outside is walked clockwise, so its area is negative.
  for (std::vector<size_t>& figure : figures)
    std::ranges::sort(figure, {}, [&](size_t loop) { return loops.area(loop); });
  std::ranges::stable_sort(figures, {}, [&](const auto& figure) { return loops.area(figure.front()); });
  return figures;
}

/// By Euler's formula and by the areas, which both fail if edges are out of order at a vertex.
bool isPlane(const Arrangement& graph, const Loops& loops, std::span<const size_t> figure) {
  std::set<size_t> vertices;
  size_t halves = 0;
  for (const size_t loop : figure) {
    for (const HalfEdge half : loops.walk(loop)) vertices.insert(graph.originOf(half));
    halves += loops.walk(loop).size();
  }
  return vertices.size() + figure.size() == 2 + halves / 2 && loops.area(figure[0]) < 0 &&
         loops.area(figure[1]) > 0;
}

/// Whether it was drawn as closed outlines side by side, rather than with dividers, or as a whole twice.
bool isTiled(const Arrangement& graph, const Loops& loops, std::span<const size_t> figure) {
  std::map<size_t, int> degrees;
  bool single = false;
  for (const size_t loop : figure) {
    for (const HalfEdge half : loops.walk(loop)) {
      degrees[graph.originOf(half)] += graph.edgeOf(half).drawn;
      single = single || graph.edgeOf(half).drawn % 2 == 1;
    }
  }
  return single && std::ranges::all_of(degrees, [](const auto& vertex) { return vertex.second % 2 == 0; });
}

/// For each loop of the figure, how many edges lie between its face and the figure's outside. An edge that
/// was drawn twice is crossed only if there is no other way. So a closed shape that lies along the inside of
/// an outline is a cut-out, and a tile that has tiles all round it is as deep as they are.
std::map<size_t, int> depthsIn(const Arrangement& graph, const Loops& loops, std::span<const size_t> figure) {
  const bool tiled = figure.size() > 2 && isTiled(graph, loops, figure);
  const auto isTile = [&](size_t loop) {
    const auto neighbour = [&](HalfEdge half) { return loops.of(twinOf(half)); };
    return tiled && std::ranges::adjacent_find(loops.walk(loop), std::not_equal_to{}, neighbour) !=
                        loops.walk(loop).end();
  };
  std::map<size_t, int> depths;
  std::set<std::tuple<int, int, size_t>> ways{{0, 0, figure.front()}};  // Doubled edges crossed, depth, loop.
  while (!ways.empty()) {
    const auto [doubled, depth, loop] = *ways.begin();
    ways.erase(ways.begin());
    if (!depths.emplace(loop, depth).second) continue;
    for (const HalfEdge half : loops.walk(loop)) {
      const size_t beyond = loops.of(twinOf(half));
      if (depths.contains(beyond)) continue;
      // On the outside, a curve that only repeats another is a slip.
      const bool twice = depth == 0 ? graph.edgeOf(half).overlaid : graph.edgeOf(half).drawn > 1;
      ways.emplace(doubled + (twice ? 1 : 0), depth + (twice && depth > 0 && isTile(beyond) ? 0 : 1), beyond);
    }
  }
  return depths;
}

}  // namespace

std::vector<size_t> groupsOf(size_t count, std::span<const std::pair<size_t, size_t>> links) {
  boost::disjoint_sets_with_storage<> sets(count);
  for (const auto& [a, b] : links) sets.union_set(a, b);
  std::vector<size_t> groups;
  for (size_t i = 0; i < count; ++i) groups.push_back(sets.find_set(i));
  return groups;
}

Regions::Regions(const Sketch& sketch) : Arrangement(sketch) {
  const Loops loops(*this);
  const BoxIndex index(loops.boxes());
  std::vector<size_t> faceOf(loops.size(), kNone);
  const auto faceAt = [&](Vec2 p) {
    std::vector<size_t> around = index.near({p, p}, 0);
    std::erase_if(around, [&](size_t loop) { return faceOf[loop] == kNone || loops.area(loop) <= 0; });
    std::ranges::sort(around, {}, [&](size_t loop) { return loops.area(loop); });
    const auto innermost = std::ranges::find_if(around, [&](size_t loop) { return loops.contains(loop, p); });
    return innermost != around.end() ? faceOf[*innermost] : 0;
  };
  for (const std::vector<size_t>& figure : figuresAmong(loops)) {
    const size_t outside = figure.front();
    const size_t around = faceAt(vertices()[originOf(loops.walk(outside).front())]);
    for (const auto& [loop, depth] : depthsIn(*this, loops, figure)) {
      faceOf[loop] = loop == outside ? around : faces_.size();
      if (loop != outside) faces_.push_back({figures_.size(), faces_[around].depth + depth});
    }
    figures_.push_back({around, loops.boxes()[outside], !isPlane(*this, loops, figure)});
  }
  std::vector<std::pair<size_t, size_t>> openings;
  for (HalfEdge half = 0; half < 2 * edges().size(); half += 2) {
    const Edge& edge = edgeOf(half);
    if (loops.of(half) == kNone) {
      leftFaces_.insert(leftFaces_.end(), 2,
                        faceAt(curves()[edge.curve].chain.pointAt((edge.from.along + edge.to.along) / 2)));
      continue;
    }
    leftFaces_.insert(leftFaces_.end(), {faceOf[loops.of(half)], faceOf[loops.of(twinOf(half))]});
    if (!leftOf(half).isMaterial() && !isBoundary(half))
      openings.emplace_back(leftFace(half), leftFace(twinOf(half)));
  }
  wastes_ = groupsOf(faces_.size(), openings);
}

std::vector<std::vector<HalfEdge>> Regions::outlines() const {
  return cycles([&](HalfEdge half) { return !leftOf(half).isMaterial() && rightOf(half).isMaterial(); });
}

}  // namespace inkcad
