#include "core/cut/paths.h"

#include <climits>
#include <map>
#include <set>

#include "core/sketch/chaining.h"

namespace inkcad {
namespace {

/// For each edge, a number that it has in common with those that may be cut in one path with it.
std::vector<size_t> pathGroupsOf(const Regions& regions) {
  std::vector<std::pair<size_t, size_t>> links;
  for (const Edge& edge : regions.edges()) links.emplace_back(edge.from.vertex, edge.to.vertex);
  const std::vector<size_t> components = groupsOf(regions.vertices().size(), links);
  std::set<size_t> crossed;
  for (const Crossing& crossing : regions.crossings()) crossed.insert(components[crossing.vertex]);

  enum class Role : std::uint8_t { Crossed, Boundary, Loose, Divider };
  std::map<std::pair<Role, size_t>, size_t> numbers;
  std::vector<size_t> groups;
  for (HalfEdge half = 0; half < 2 * regions.edges().size(); half += 2) {
    const size_t component = components[regions.originOf(half)];
    std::pair key{regions.isLoose(half) ? Role::Loose : Role::Divider, component};
    if (regions.isBoundary(half))
      key = {Role::Boundary,
             regions.wasteOf(regions.leftFace(regions.leftOf(half).isMaterial() ? twinOf(half) : half))};
    // Where curves cross the faces are not to be trusted, and the curves are left whole.
    if (crossed.contains(component)) key = {Role::Crossed, component};
    groups.push_back(numbers.emplace(key, numbers.size()).first->second);
  }
  return groups;
}

std::vector<Shape> shapesOfRun(const Regions& regions, std::span<const HalfEdge> run) {
  if (const std::optional circle = regions.circleAlong(run)) return {*circle};
  const Edge& first = regions.edgeOf(run.front());
  const Edge& last = regions.edgeOf(run.back());
  const CutCurve& curve = regions.curves()[first.curve];
  const Shape& shape = curve.primitive.shape;
  if (isSpline(shape) && !hasEnds(shape) && first.from.vertex == last.to.vertex) return {shape};
  if (isSpline(shape) && hasEnds(shape) && first.from.along == 0 && last.to.along == curve.chain.length())
    return {withEnds(shape, regions.vertices()[first.from.vertex], regions.vertices()[last.to.vertex])};
  return regions.shapesAlong(run);
}

}  // namespace

int rankOf(const Regions& regions, std::span<const HalfEdge> walk) {
  int rank = INT_MAX;
  for (const HalfEdge half : walk) {
    const int depth = std::max(regions.leftOf(half).depth, regions.rightOf(half).depth);
    if (!regions.isLoose(half)) rank = std::min(rank, 2 * depth + (regions.isBoundary(half) ? 0 : 1));
  }
  return rank;
}

std::vector<CutPath> drawnPaths(const Regions& regions, const std::function<bool(HalfEdge)>& test) {
  const std::vector<size_t> groups = pathGroupsOf(regions);
  const auto runs =
      regions.runs(test, [&](HalfEdge a, HalfEdge b) { return groups[a / 2] == groups[b / 2]; });
  // The id of each piece is the index of its run.
  std::map<size_t, std::vector<Primitive>> pieces;
  std::vector<int> ranks;
  for (const std::vector<HalfEdge>& run : runs) {
    for (const Shape& shape : shapesOfRun(regions, run))
      pieces[groups[run.front() / 2]].push_back({.shape = shape, .id = static_cast<Id>(ranks.size())});
    ranks.push_back(rankOf(regions, run));
  }
  std::vector<CutPath> paths;
  for (const auto& [group, curves] : pieces) {
    for (Contour& contour : chained(curves, 1e-6 * regions.gap())) {
      int rank = INT_MAX;
      for (const Id run : contour.primitives) rank = std::min(rank, ranks[run]);
      paths.push_back({{std::move(contour.shapes), contour.closed}, rank});
    }
  }
  return paths;
}

std::vector<Contour> inCuttingOrder(std::vector<CutPath> paths) {
  std::vector<std::tuple<int, double, size_t>> order;
  for (size_t i = 0; i < paths.size(); ++i) {
    const Vec2 size = boundsOf(paths[i].contour.shapes).size();
    order.emplace_back(-paths[i].rank, paths[i].contour.closed ? size.x + size.y : 0, i);
  }
  std::ranges::sort(order);
  std::vector<Contour> contours;
  for (const auto& [rank, size, i] : order) contours.push_back(std::move(paths[i].contour));
  return contours;
}

}  // namespace inkcad
