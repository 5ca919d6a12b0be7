#include "core/sketch/contours.h"

#include <array>
#include <map>
#include <set>

#include "core/geometry/curves.h"
#include "core/geometry/region.h"

namespace inkcad {
namespace {

/// Numbers places, giving those within a tolerance of each other the same number.
class Vertices {
 public:
  explicit Vertices(double tolerance) : tolerance_(tolerance) {}

  size_t numberOf(Vec2 p) {
    const Cell home{std::floor(p.x / tolerance_), std::floor(p.y / tolerance_)};
    for (const double dx : {0, -1, 1}) {
      for (const double dy : {0, -1, 1}) {
        const auto found = cells_.find({home.first + dx, home.second + dy});
        if (found != cells_.end()) return found->second;
      }
    }
    places_.push_back(p);
    return cells_[home] = places_.size() - 1;
  }

  Vec2 operator[](size_t number) const { return places_[number]; }
  size_t size() const { return places_.size(); }

 private:
  using Cell = std::pair<double, double>;
  double tolerance_;
  std::map<Cell, size_t> cells_;
  std::vector<Vec2> places_;
};

struct Edge {
  Shape shape;
  size_t from;
  size_t to;
  Id primitive;
  bool used = false;
};

class Graph {
 public:
  explicit Graph(size_t vertices, std::vector<Edge> edges) : edges_(std::move(edges)), edgesAt_(vertices) {
    for (size_t i = 0; i < edges_.size(); ++i) {
      edgesAt_[edges_[i].from].push_back(i);
      edgesAt_[edges_[i].to].push_back(i);
    }
  }

  /// Loose ends are followed first, so that a spur never breaks the loop that it hangs on.
  void collect(std::vector<Contour>& contours) {
    for (size_t vertex = 0; vertex < edgesAt_.size(); ++vertex) {
      for (size_t at = vertex; unusedAt(at).size() == 1;) {
        Contour spur;
        do {
          take(unusedAt(at).front(), at, spur);
        } while (unusedAt(at).size() == 1 && edgesAt_[at].size() == 2);
        contours.push_back(std::move(spur));
      }
    }
    for (size_t vertex = 0; vertex < edgesAt_.size(); ++vertex) {
      while (!unusedAt(vertex).empty()) walk(vertex, contours);
    }
  }

 private:
  std::vector<size_t> unusedAt(size_t vertex) const {
    std::vector<size_t> unused;
    std::ranges::copy_if(edgesAt_[vertex], std::back_inserter(unused),
                         [&](size_t edge) { return !edges_[edge].used; });
    return unused;
  }

  void take(size_t index, size_t& at, Contour& path) {
    Edge& edge = edges_[index];
    edge.used = true;
    const bool forward = edge.from == at;
    at = forward ? edge.to : edge.from;
    path.shapes.push_back(forward ? edge.shape : reversed(edge.shape));
    path.primitives.push_back(edge.primitive);
  }

  /// Walks until it is stuck, and splits off a closed contour each time it meets its own track.
  void walk(size_t at, std::vector<Contour>& contours) {
    Contour path;
    std::map<size_t, size_t> stepAt{{at, 0}};
    std::vector<size_t> visited{at};
    while (!unusedAt(at).empty()) {
      take(unusedAt(at).front(), at, path);
      const auto [found, isNew] = stepAt.emplace(at, path.shapes.size());
      if (isNew) {
        visited.push_back(at);
        continue;
      }
      const size_t step = found->second;
      const auto first = static_cast<std::ptrdiff_t>(step);
      contours.push_back({{path.shapes.begin() + first, path.shapes.end()},
                          true,
                          {path.primitives.begin() + first, path.primitives.end()}});
      path.shapes.resize(step);
      path.primitives.resize(step);
      for (; visited.size() > step + 1; visited.pop_back()) stepAt.erase(visited.back());
    }
    if (!path.shapes.empty()) contours.push_back(std::move(path));
  }

  std::vector<Edge> edges_;
  std::vector<std::vector<size_t>> edgesAt_;
};

}  // namespace

double toleranceOf(const Sketch& sketch) { return std::max(1e-7 * sketch.bounds().longSide(), 1e-12); }

std::vector<Contour> cutContours(const Sketch& sketch) {
  const double tolerance = toleranceOf(sketch);
  Vertices ends(tolerance);
  Vertices others(tolerance);
  std::set<std::array<size_t, 3>> seen;
  std::vector<Edge> edges;
  std::vector<Contour> contours;
  for (const Primitive& primitive : sketch.primitives()) {
    Shape shape = primitive.shape;
    if (!isCut(primitive)) continue;
    const size_t middle = others.numberOf(pointAt(shape, 0.5));
    if (!hasEnds(shape) || (isSpline(shape) && distance(startOf(shape), endOf(shape)) < tolerance)) {
      if (hasEnds(shape)) shape = withEnds(shape, startOf(shape), startOf(shape));
      const bool isNew = seen.insert({SIZE_MAX, others.numberOf(startOf(shape)), middle}).second;
      if (isNew) contours.push_back({{shape}, true, {primitive.id}});
      continue;
    }
    const size_t from = ends.numberOf(startOf(shape));
    const size_t to = ends.numberOf(endOf(shape));
    if (from == to || !seen.insert({std::min(from, to), std::max(from, to), middle}).second) continue;
    const auto* arc = std::get_if<Arc>(&shape);
    edges.push_back({arc != nullptr ? Shape{Arc{ends[from], ends[to], arc->height}}
                                    : withEnds(shape, ends[from], ends[to]),
                     from, to, primitive.id});
  }
  Graph(ends.size(), std::move(edges)).collect(contours);

  // What lies inside a contour has a smaller box than it.
  std::vector<std::pair<double, size_t>> order;
  for (size_t i = 0; i < contours.size(); ++i) {
    const Vec2 size = boundsOf(contours[i].shapes).size();
    order.emplace_back(contours[i].closed ? size.x + size.y : 0, i);
  }
  std::ranges::sort(order);
  std::vector<Contour> sorted;
  sorted.reserve(order.size());
  for (const auto& [size, i] : order) sorted.push_back(std::move(contours[i]));
  return sorted;
}

std::vector<std::vector<size_t>> surroundings(std::span<const Contour> contours) {
  std::vector<Bounds> boxes;
  std::vector<Region> regions;
  for (const Contour& contour : contours) {
    boxes.push_back(boundsOf(contour.shapes));
    regions.emplace_back(contour.shapes);
  }
  std::vector<std::vector<size_t>> around(contours.size());
  forEachNearPair(boxes, 0, [&](size_t inner, size_t outer) {
    // One place could be just where the two touch.
    const auto inside = [&](double t) {
      return regions[outer].contains(pointAt(contours[inner].shapes.front(), t));
    };
    if (contours[outer].closed && std::ranges::count_if(std::array{0.2, 0.45, 0.8}, inside) >= 2)
      around[inner].push_back(outer);
  });
  for (std::vector<size_t>& outers : around) std::ranges::sort(outers);
  return around;
}

}  // namespace inkcad
