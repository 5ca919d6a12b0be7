#include "core/solver/conflicts.h"

#include <map>
#include <set>

#include "core/solver/equations.h"
#include "core/solver/gradual.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using Constraints = std::vector<Constraint>;

// Constraints solved in all, which come to about a second.
constexpr size_t kMostWork = 30'000;
constexpr size_t kMostWorkOnRivals = 4000;

Component componentOf(Constraints constraints) {
  std::set<Id> ids;
  for (const Ref ref : operandsOf(constraints)) ids.insert(ref.primitive);
  ids.erase(kOrigin);
  Component component{{}, std::move(constraints)};
  for (const Id id : ids) component.mobiles.push_back({id});
  return component;
}

Constraints without(Constraints constraints, Id id) {
  std::erase_if(constraints, [&](const Constraint& c) { return c.id == id; });
  return constraints;
}

class Search {
 public:
  explicit Search(const Sketch& sketch) : sketch_(sketch) {
    for (const Constraint& c : unmetIn(sketch, kSolved)) unmet_.insert(c.id);
  }

  void collect(const Component& component, std::set<Id>& culprits) {
    for (Constraints left = outwardsFromTheUnmet(component.constraints);;) {
      const Constraints found = smallestAmong(left);
      if (found.empty()) return;
      for (const Constraint& c : found) culprits.insert(c.id);
      if (work_ > kMostWork) return;
      left = without(left, std::ranges::find_if(found, [&](const Constraint& c) { return isUnmet(c); })->id);
    }
  }

 private:
  bool isUnmet(const Constraint& c) const { return unmet_.contains(c.id); }

  /// Every conflict has a constraint that does not hold, and most lie close around it.
  Constraints outwardsFromTheUnmet(const Constraints& all) const {
    std::multimap<Id, const Constraint*> on;
    Constraints ordered;
    std::set<Id> taken;
    const auto take = [&](const Constraint& c) {
      if (taken.insert(c.id).second) ordered.push_back(c);
    };
    for (const Constraint& c : all) {
      for (const Ref ref : c.refs) on.emplace(ref.primitive, &c);
      if (isUnmet(c)) take(c);
    }
    // The list grows as it is walked.
    for (size_t next = 0; next < ordered.size();) {
      for (const Ref ref : std::vector(ordered[next++].refs)) {
        for (auto [link, last] = on.equal_range(ref.primitive); link != last; ++link) take(*link->second);
        on.erase(ref.primitive);
      }
    }
    return ordered;
  }

  bool conflict(const Constraints& constraints) {
    if (std::ranges::none_of(constraints, [&](const Constraint& c) { return isUnmet(c); })) return false;
    work_ += constraints.size();
    const Component component = componentOf(constraints);
    return !canHold(sketch_, component) && !(careful_ && solveGradually(sketch_, component));
  }

  /// Takes twice as many from the front until they conflict, and then leaves out all that it can.
  Constraints irreducibleAmong(const Constraints& ordered) {
    Constraints set;
    while (!conflict(set)) {
      if (set.size() == ordered.size()) return {};
      const size_t count = std::min(ordered.size(), 2 * set.size() + 2);
      set.assign(ordered.begin(), ordered.begin() + static_cast<std::ptrdiff_t>(count));
    }
    const size_t limit = std::max(kMostWork, work_ + 4 * set.size());
    for (auto end = std::ssize(set), run = end / 2; end > 0 && work_ < limit;) {
      run = std::clamp<std::ptrdiff_t>(run, 1, end);
      Constraints fewer = set;
      fewer.erase(fewer.begin() + end - run, fewer.begin() + end);
      if (conflict(fewer)) {
        set = std::move(fewer);
        end -= run;
        run *= 2;
      } else {
        end -= run == 1 ? 1 : 0;
        run /= 2;
      }
    }
    return set;
  }

  Constraints smallestAmong(const Constraints& ordered) {
    careful_ = false;
    Constraints best = irreducibleAmong(ordered);
    // One long step is quick to try, but may fail where small ones get there.
    careful_ = true;
    if (!best.empty() && !conflict(best)) best = irreducibleAmong(ordered);
    // A smaller set for the same conflict lacks one of this one's constraints.
    for (size_t i = 0; i < best.size() && work_ < kMostWorkOnRivals; ++i) {
      if (isUnmet(best[i])) continue;
      careful_ = false;
      Constraints rival = irreducibleAmong(without(ordered, best[i].id));
      careful_ = true;
      if (rival.size() < best.size() && conflict(rival)) {
        best = std::move(rival);
        i = 0;
      }
    }
    return best;
  }

  const Sketch& sketch_;
  std::set<Id> unmet_;
  size_t work_ = 0;
  bool careful_ = false;
};

}  // namespace

std::vector<Id> smallestConflicts(const Sketch& sketch) {
  Search search(sketch);
  std::set<Id> found;
  for (const Component& component : componentsOf(sketch)) search.collect(component, found);
  std::vector<Id> culprits(found.begin(), found.end());
  std::ranges::stable_sort(culprits, {}, [&](Id id) {
    const Constraint& c = *sketch.findConstraint(id);
    return std::pair{!isDimension(c.type), isJoin(c)};
  });
  return culprits;
}

}  // namespace inkcad
