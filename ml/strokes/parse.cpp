#include "ml/strokes/parse.h"

#include <map>
#include <utility>

namespace inkcad {
namespace {

// These only save time.
constexpr double kFaintest = 5e-4;  // The chance of a step that is still tried.
constexpr double kBeam = 8;         // How much dearer than the best a parse may get.

/// A place where a run may end, with the chances of the samples around it added up. A tangent joint could be
/// anywhere along a stretch, and must not lose to a sharp corner for that.
struct Joint {
  double chance = 0;
  double peak = 0;
  double trough = 0;  ///< Since the peak.
  double squares = 0;
  double moment = 0;

  bool endsBefore(double next) const { return trough < 0.35 * peak && next > 2 * trough; }
  size_t sample() const { return static_cast<size_t>(std::lround(moment / squares)); }

  void add(size_t at, double more) {
    chance += more;
    trough = more > peak ? more : std::min(trough, more);
    peak = std::max(peak, more);
    squares += more * more;
    moment += more * more * static_cast<double>(at);
  }
};

/// Where a run ends, and the kind of the next.
struct Step {
  size_t end;
  RunKind next;
  double chance;
};

/// The likely ways on for a run that starts here, likeliest first. There is always one.
std::vector<Step> stepsFrom(const RunOdds& odds, size_t begin, RunKind kind) {
  std::vector<Step> steps;
  std::array<Joint, kRunKinds> joints{};
  const auto close = [&](size_t next) {
    const Joint joint = std::exchange(joints.at(next), {});
    if (joint.squares > 0) steps.push_back({joint.sample(), static_cast<RunKind>(next), joint.chance});
  };
  double goesOn = 1;
  size_t end = begin + 1;
  for (; end < odds.size() && goesOn > kFaintest / 10; ++end) {
    const double ends = goesOn * odds.endChance({kind, begin, end});
    goesOn -= ends;
    const RunOdds::Chances chances =
        ends > kFaintest / 100 ? odds.nextChances(kind, end) : RunOdds::Chances{};
    for (size_t next = 0; next < joints.size(); ++next) {
      if (joints[next].endsBefore(ends * chances[next])) close(next);
      joints[next].add(end, ends * chances[next]);
    }
  }
  for (size_t next = 0; next < joints.size(); ++next) close(next);
  if (end == odds.size() || steps.empty())
    steps.push_back({odds.size(), RunKind::Hook, std::max(goesOn, 1e-9)});
  const double least = std::min(kFaintest, std::ranges::max(steps, {}, &Step::chance).chance);
  std::erase_if(steps, [&](const Step& step) { return step.chance < least; });
  std::ranges::stable_sort(steps, std::greater{}, &Step::chance);
  return steps;
}

/// The start of a parse: its last run, and the path before that.
struct Path {
  double cost = 0;
  std::uint64_t kinds = 0;  ///< A hash of them, in their order, without hooks.
  Run last;
  const Path* before = nullptr;
};

/// Keeps the cheapest few that differ in their kinds.
void offer(std::vector<Path>& paths, const Path& path, size_t count) {
  const auto twin = std::ranges::find(paths, path.kinds, &Path::kinds);
  if (twin != paths.end() && twin->cost <= path.cost) return;
  if (twin != paths.end()) paths.erase(twin);
  paths.insert(std::ranges::upper_bound(paths, path.cost, {}, &Path::cost), path);
  if (paths.size() > count) paths.pop_back();
}

}  // namespace

std::vector<Parse> cheapestParses(const RunOdds& odds, size_t count, const RunCost& costOf) {
  // By where the next run starts, and its kind.
  std::map<std::pair<size_t, RunKind>, std::vector<Path>> reached;
  const RunOdds::Chances firsts = odds.nextChances(RunKind::Hook, 0);
  for (size_t kind = 0; kind < firsts.size(); ++kind) {
    if (firsts[kind] > kFaintest) reached[{0, static_cast<RunKind>(kind)}] = {{-std::log(firsts[kind])}};
  }
  // For each sample, the least cost of a path with a run that covers it.
  std::vector<double> cheapest(odds.size(), Bounds::kFar);
  for (const auto& [start, paths] : reached) {
    const auto [begin, kind] = start;
    if (begin == odds.size() || paths.front().cost > cheapest[begin] + kBeam) continue;
    for (const Step& step : stepsFrom(odds, begin, kind)) {
      if (paths.front().cost - std::log(step.chance) > cheapest[step.end - 1] + kBeam) continue;
      const Run run{kind, begin, step.end};
      const double cost = costOf(run) - std::log(step.chance);
      for (size_t i = begin; i < step.end; ++i)
        cheapest[i] = std::min(cheapest[i], paths.front().cost + cost);
      for (const Path& path : paths) {
        const bool counts = kind != RunKind::Hook && kind != RunKind::Again;
        const std::uint64_t kinds =
            counts ? path.kinds * 1000003 + static_cast<size_t>(kind) + 1 : path.kinds;
        offer(reached[{step.end, step.next}], {path.cost + cost, kinds, run, &path}, count);
      }
    }
  }
  std::vector<Parse> parses;
  for (const Path& whole : reached.at({odds.size(), RunKind::Hook})) {
    Parse& parse = parses.emplace_back(Parse{.cost = whole.cost});
    for (const Path* path = &whole; path->before != nullptr; path = path->before)
      parse.runs.push_back(path->last);
    std::ranges::reverse(parse.runs);
  }
  return parses;
}

}  // namespace inkcad
