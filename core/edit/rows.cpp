#include "core/edit/rows.h"

#include <map>
#include <set>

#include "core/sketch/contours.h"
#include "core/solver/freedom.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr size_t kNeighbours = 8;  // On each side: enough to bridge a gap of several holes.

bool holdsARow(const Sketch& sketch, const Constraint& c) {
  return (c.type == Midpoint || c.type == Horizontal || c.type == Vertical) &&
         std::ranges::all_of(c.refs, [&](Ref ref) { return sketch.role(ref) == Role::Point; });
}

/// What holds among these points: each with the few nearest to it. Even spacings come first, then the
/// nearest.
std::vector<Constraint> relationsAmong(const Sketch& sketch, const std::set<Ref>& points, bool inferred) {
  const double tolerance = toleranceOf(sketch) / 1000;
  std::multimap<double, Constraint> found;
  std::vector<std::pair<Vec2, Ref>> near;
  for (const Ref point : points) near.emplace_back(sketch.position(point), point);
  const auto count = static_cast<std::ptrdiff_t>(std::min(near.size(), 2 * kNeighbours + 1));
  for (const Ref middle : points) {
    const Vec2 at = sketch.position(middle);
    std::ranges::partial_sort(near, near.begin() + count, {},
                              [&](const auto& other) { return distance(other.first, at); });
    for (const auto& [place, a] : near | std::views::take(count)) {
      const Vec2 gap = place - at;
      if (norm(gap) < tolerance) continue;
      if (middle < a && std::min(std::abs(gap.x), std::abs(gap.y)) < tolerance)
        found.emplace(norm(gap),
                      Constraint{std::abs(gap.x) > std::abs(gap.y) ? Horizontal : Vertical, {middle, a}});
      for (const auto& [opposite, b] : near | std::views::take(count)) {
        if (a < b && distance(opposite, at - gap) < tolerance)
          found.emplace(-1 / norm(gap), Constraint{Midpoint, {middle, a, b}});
      }
    }
  }
  std::vector<Constraint> relations;
  for (auto& [rank, relation] : found) {
    relation.inferred = inferred;
    relations.push_back(relation);
  }
  return relations;
}

}  // namespace

void keepRows(Sketch& sketch, const Sketch& before) {
  std::vector<Ref> reached;
  std::multimap<Ref, const Constraint*> on;
  bool inferred = true;
  for (const Constraint& c : before.constraints()) {
    if (!holdsARow(before, c)) continue;
    for (const Ref ref : c.refs) on.emplace(ref, &c);
    if (c.type != Midpoint || sketch.findConstraint(c.id) != nullptr) continue;
    reached.insert(reached.end(), c.refs.begin(), c.refs.end());
    inferred = inferred && c.inferred;
  }
  std::set<Ref> points;
  while (!reached.empty()) {
    const Ref point = reached.back();
    reached.pop_back();
    if (sketch.contains(point)) points.insert(point);
    for (auto [link, last] = on.equal_range(point); link != last; ++link)
      reached.insert(reached.end(), link->second->refs.begin(), link->second->refs.end());
    on.erase(point);
  }
  if (points.size() < 2) return;
  const std::vector<Constraint> missing = independentOnes(sketch, relationsAmong(sketch, points, inferred));
  if (missing.empty()) return;
  for (const Constraint& relation : impliedOnes(before, missing)) sketch.add(relation);
}

}  // namespace inkcad
