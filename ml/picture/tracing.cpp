#include "ml/picture/tracing.h"

#include <algorithm>
#include <map>
#include <optional>

namespace inkcad {
namespace {

// Lengths are line widths.
constexpr double kLongestSpur = 1.6;
constexpr double kWidestFork = 1.8;
constexpr double kSmallestRing = 4;
constexpr double kWidestTurn = radians(50);

/// A branch's index, and whether it is its last point.
using End = std::pair<size_t, bool>;

double lengthOf(const Branch& branch) {
  double length = 0;
  for (size_t i = 1; i < branch.points.size(); ++i)
    length += distance(branch.points[i - 1], branch.points[i]);
  return length;
}

class Web {
 public:
  Web(std::vector<Branch> branches, double width) : branches_(std::move(branches)), width_(width) {
    prune();
    std::map<int, std::vector<End>> endsAt;
    for (size_t i = 0; i < branches_.size(); ++i) {
      if (branches_[i].from != Branch::kNone) endsAt[root(branches_[i].from)].emplace_back(i, false);
      if (branches_[i].to != Branch::kNone) endsAt[root(branches_[i].to)].emplace_back(i, true);
    }
    for (const auto& [fork, ends] : endsAt) pairUp(ends);
  }

  std::vector<Stroke> strokes() {
    std::vector<Stroke> all;
    std::vector<bool> used(branches_.size());
    for (const bool rings : {false, true}) {
      for (size_t i = 0; i < 2 * branches_.size(); ++i) {
        const End start{i / 2, i % 2 == 1};
        if (!used[start.first] && (rings || !onward_.contains(start))) all.push_back(walk(start, used));
      }
    }
    return all;
  }

 private:
  int root(int fork) {
    while (merged_.contains(fork)) fork = merged_[fork];
    return fork;
  }

  /// Thinning leaves spurs at corners, and two forks close together where lines cross.
  void prune() {
    std::map<int, size_t> longest;
    for (const Branch& branch : branches_) {
      if (branch.from == Branch::kNone || branch.to == Branch::kNone ||
          lengthOf(branch) > kWidestFork * width_)
        continue;
      if (const int from = root(branch.from); from != root(branch.to)) merged_[from] = root(branch.to);
    }
    for (size_t i = 0; i < branches_.size(); ++i) {
      for (const int fork : {branches_[i].from, branches_[i].to}) {
        size_t& held = longest.emplace(root(fork), i).first->second;
        if (branches_[i].points.size() > branches_[held].points.size()) held = i;
      }
    }
    std::vector<Branch> kept;
    for (size_t i = 0; i < branches_.size(); ++i) {
      const Branch& branch = branches_[i];
      const int fork = root(std::max(branch.from, branch.to));
      const bool spur = std::min(branch.from, branch.to) == Branch::kNone;
      const double least = spur ? kLongestSpur : (root(branch.from) == root(branch.to) ? kSmallestRing : 0);
      if (fork == Branch::kNone || longest[fork] == i || lengthOf(branch) > least * width_)
        kept.push_back(branch);
    }
    branches_ = std::move(kept);
  }

  Vec2 pointAt(End end, double along) const {
    const std::vector<Vec2>& points = branches_[end.first].points;
    const size_t step = std::min(points.size() - 1, static_cast<size_t>(along * width_));
    return points[end.second ? points.size() - 1 - step : step];
  }

  /// Away from the fork, which bends what is close to it.
  Vec2 directionOf(End end) const {
    const bool roomy = static_cast<double>(branches_[end.first].points.size()) > 3 * width_;
    return unit(pointAt(end, 4.5) - pointAt(end, roomy ? 1 : 0));
  }

  void pairUp(const std::vector<End>& ends) {
    constexpr size_t kMostWays = 16;
    std::vector<std::tuple<double, End, End>> ways;
    for (size_t i = 0; i < std::min(ends.size(), kMostWays); ++i) {
      for (size_t k = 0; k < i; ++k)
        ways.emplace_back(std::abs(angleBetween(-directionOf(ends[i]), directionOf(ends[k]))), ends[i],
                          ends[k]);
    }
    std::ranges::sort(ways);
    for (const auto& [turn, a, b] : ways) {
      if ((turn < kWidestTurn || ends.size() == 2) && !onward_.contains(a) && !onward_.contains(b))
        onward_.insert({{a, b}, {b, a}});
    }
  }

  Stroke walk(End end, std::vector<bool>& used) const {
    std::vector<Vec2> points;
    for (std::optional<End> at = end; at && !used[at->first];) {
      used[at->first] = true;
      const std::vector<Vec2>& more = branches_[at->first].points;
      const auto added = points.insert(points.end(), more.begin(), more.end());
      if (at->second) std::reverse(added, points.end());
      const auto next = onward_.find({at->first, !at->second});
      at = next == onward_.end() ? std::nullopt : std::optional(next->second);
    }
    // A mean over about a line's width takes the pixels' steps out.
    Stroke stroke;
    for (size_t i = 0; i < points.size(); ++i) {
      const size_t reach = std::min({static_cast<size_t>(width_ / 2) + 1, i, points.size() - 1 - i});
      Vec2 sum;
      for (size_t k = i - reach; k <= i + reach; ++k) sum += {points[k].x, -points[k].y};
      stroke.push_back({sum / static_cast<double>(2 * reach + 1)});
    }
    return stroke;
  }

  std::vector<Branch> branches_;
  double width_;
  std::map<int, int> merged_;
  std::map<End, End> onward_;
};

}  // namespace

std::vector<Stroke> strokesOf(std::vector<Branch> branches, double lineWidth) {
  return Web(std::move(branches), lineWidth).strokes();
}

}  // namespace inkcad
