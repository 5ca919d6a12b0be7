#include "ml/picture/grouping.h"

#include <map>
#include <numeric>
#include <ranges>

namespace inkcad {
namespace {

double sizeOf(const Stroke& stroke) { return boundsOf(stroke).longSide(); }

/// How badly `next` follows on from the end of `dash`, taken whichever way round suits.
double misfitOf(const Stroke& dash, const Stroke& next) {
  const Vec2 way = unit(dash.back().at - dash.front().at);
  const Vec2 gap = lerp(next.front().at, next.back().at, 0.5) - dash.back().at;
  const double kink = std::abs(cross(way, unit(next.back().at - next.front().at)));
  return dot(gap, way) <= 0 ? Bounds::kFar : (norm(gap) + 3 * std::abs(cross(way, gap))) * (1 + 2 * kink);
}

void carryOn(std::vector<Stroke>& row, std::vector<Stroke>& dashes) {
  while (!dashes.empty()) {
    const auto next = std::ranges::min_element(
        dashes, {}, [&](const Stroke& other) { return misfitOf(row.back(), other); });
    if (misfitOf(row.back(), *next) > 5 * std::max(sizeOf(row.back()), sizeOf(*next))) return;
    if (distance(next->back().at, row.back().back().at) < distance(next->front().at, row.back().back().at))
      std::ranges::reverse(*next);
    row.push_back(std::move(*next));
    dashes.erase(next);
  }
}

}  // namespace

std::vector<std::vector<Stroke>> clustersOf(std::vector<Stroke> strokes, double reach) {
  std::vector<size_t> parent(strokes.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](size_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  // Two samples that are close share a square in at least one of four shifted grids.
  std::map<std::tuple<int, double, double>, size_t> visitor;
  for (size_t i = 0; i < strokes.size(); ++i) {
    for (const InkSample& sample : resampled(strokes[i], reach / 3)) {
      for (int grid = 0; grid < 4; ++grid) {
        const Vec2 cell = sample.at / reach + Vec2{grid % 2 == 0 ? 0 : 0.5, grid < 2 ? 0 : 0.5};
        const size_t other =
            root(visitor.try_emplace({grid, std::floor(cell.x), std::floor(cell.y)}, i).first->second);
        parent[root(i)] = other;
      }
    }
  }
  std::vector<std::vector<Stroke>> clusters(strokes.size());
  for (size_t i = 0; i < strokes.size(); ++i) clusters[root(i)].push_back(std::move(strokes[i]));
  std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
  std::ranges::stable_sort(clusters, std::greater{},
                           [](const auto& cluster) { return boundsOf(cluster).longSide(); });
  return clusters;
}

std::vector<std::vector<Stroke>> figuresOf(std::vector<Stroke> strokes, double reach) {
  constexpr double kClose = 0.08;  // People leave a fifth of a figure's size or more before the next.
  std::vector<std::pair<Bounds, std::vector<Stroke>>> figures;
  for (std::vector<Stroke>& cluster : clustersOf(std::move(strokes), reach)) {
    Bounds bounds = boundsOf(cluster);
    for (size_t i = 0; i < figures.size();) {
      auto& [other, own] = figures[i];
      if (norm(bounds.gapTo(other)) > reach + kClose * std::min(bounds.longSide(), other.longSide())) {
        ++i;
        continue;
      }
      bounds.add(other);
      std::ranges::move(cluster, std::back_inserter(own));
      cluster = std::move(own);
      figures.erase(figures.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    }
    figures.emplace_back(bounds, std::move(cluster));
  }
  std::ranges::stable_sort(figures, std::greater{},
                           [](const auto& figure) { return figure.first.longSide(); });
  const auto lines = figures | std::views::values;
  return {lines.begin(), lines.end()};
}

std::vector<Stroke> inDrawingOrder(std::vector<Stroke> strokes, double longestDash) {
  std::ranges::stable_sort(strokes, std::greater{}, sizeOf);
  const auto small = std::ranges::stable_partition(strokes, [&](const Stroke& stroke) {
    return sizeOf(stroke) > longestDash ||
           distance(stroke.front().at, stroke.back().at) <= 0.8 * lengthOf(stroke);
  });
  std::vector<Stroke> dashes(small.begin(), small.end());
  strokes.erase(small.begin(), small.end());
  while (!dashes.empty()) {
    std::vector<Stroke> row{std::move(dashes.front())};
    dashes.erase(dashes.begin());
    carryOn(row, dashes);
    std::ranges::reverse(row);
    std::ranges::reverse(row.back());
    carryOn(row, dashes);
    std::ranges::move(row, std::back_inserter(strokes));
  }
  return strokes;
}

}  // namespace inkcad
