#include "core/sketch/chaining.h"

#include <map>

#include "core/geometry/places.h"
#include "core/geometry/repeats.h"

namespace inkcad {
namespace {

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

std::vector<Contour> chained(std::span<const Primitive> curves, double tolerance) {
  Places ends(tolerance);
  std::vector<Edge> edges;
  std::vector<Contour> contours;
  for (const Primitive& curve : curves) {
    const Shape& shape = curve.shape;
    if (!hasEnds(shape)) {
      contours.push_back({{shape}, true, {curve.id}});
      continue;
    }
    const size_t from = ends.numberOf(startOf(shape));
    const size_t to = ends.numberOf(endOf(shape));
    const auto* arc = std::get_if<Arc>(&shape);
    const Shape joined =
        arc != nullptr ? Arc{ends[from], ends[to], arc->height} : withEnds(shape, ends[from], ends[to]);
    if (from != to) {
      edges.push_back({joined, from, to, curve.id});
    } else if (isSpline(shape)) {
      contours.push_back({{joined}, true, {curve.id}});
    }
  }
  Graph(ends.size(), std::move(edges)).collect(contours);
  return contours;
}

std::vector<std::pair<Primitive, int>> distinctCurves(const Sketch& sketch, double tolerance) {
  std::vector<Primitive> solid;
  std::ranges::copy_if(sketch.primitives(), std::back_inserter(solid), isCut);
  std::vector<Shape> shapes;
  for (const Primitive& primitive : solid) shapes.push_back(primitive.shape);
  const std::vector<int> copies = copiesAmong(shapes, tolerance);
  std::vector<std::pair<Primitive, int>> distinct;
  for (size_t i = 0; i < solid.size(); ++i) {
    if (copies[i] > 0) distinct.emplace_back(solid[i], copies[i]);
  }
  return distinct;
}

}  // namespace inkcad
