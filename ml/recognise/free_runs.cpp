#include "ml/recognise/free_runs.h"

#include "core/ink/fit_spline.h"

namespace inkcad {
namespace {

// Lengths are raster pixels, and so also samples.
constexpr double kEarshot = 7;
constexpr size_t kCornerReach = 3;
constexpr size_t kShortestRun = 30;

constexpr double kSharp = radians(62);
constexpr double kSmooth = radians(32);
constexpr double kSwitchOdds = 30;  // The log-odds, summed over samples, that it takes to start or end a run.

double freenessOf(const Guess& guess) { return guess.kinds[static_cast<size_t>(Kind::Spline)]; }

double oddsAt(Vec2 p, std::span<const Guess> guesses) {
  double free = 0;
  double all = 1e-9;
  for (const Guess& guess : guesses) {
    const Vec2 gap = (guess.anchor - p) / kEarshot;
    const double weight = std::pow(std::max(0.0, 1 - dot(gap, gap) / 4), 4);
    free += weight * freenessOf(guess);
    all += weight;
  }
  const double chance = std::clamp(free / all, 0.02, 0.9);
  return std::log(chance / (1 - chance));
}

/// The likeliest runs, by the Viterbi method. With two states, only the lead of one over the other matters.
std::vector<bool> freeSamples(const Path& path, std::span<const Guess> guesses, double leaning) {
  std::vector<double> leads;
  for (const Vec2 p : path.points)
    leads.push_back(oddsAt(p, guesses) + leaning +
                    (leads.empty() ? 0 : std::clamp(leads.back(), -kSwitchOdds, kSwitchOdds)));
  std::vector<bool> free(leads.size());
  bool state = leads.back() > 0;
  for (size_t i = leads.size(); i-- > 0;) {
    if (std::abs(leads[i]) > kSwitchOdds) state = leads[i] > 0;
    free[i] = state;
  }
  return free;
}

/// 0 at the ends, where hooks are.
std::vector<double> turnsAlong(const std::vector<Vec2>& points) {
  std::vector<double> turns(points.size());
  for (size_t i = 2 * kCornerReach; i + 2 * kCornerReach < points.size(); ++i)
    turns[i] =
        std::abs(angleBetween(points[i] - points[i - kCornerReach], points[i + kCornerReach] - points[i]));
  return turns;
}

/// A free curve often starts or ends nearly straight, and that is no line unless a corner sets it off.
void takeInTails(std::vector<bool>& free, const std::vector<double>& turns) {
  const auto count = std::ranges::count(free, true);
  const auto head = std::ranges::find(free, true) - free.begin();
  const auto tail = std::ranges::find(free.rbegin(), free.rend(), true) - free.rbegin();
  const auto isSmooth = [&](const auto& from, std::ptrdiff_t length) {
    return length < count &&
           *std::max_element(from, from + std::min(length + 4, std::ssize(turns))) < kSmooth;
  };
  if (isSmooth(turns.begin(), head)) std::fill_n(free.begin(), head, true);
  if (isSmooth(turns.rbegin(), tail)) std::fill_n(free.rbegin(), tail, true);
}

}  // namespace

std::vector<Shape> splinesAlong(const Path& path, std::span<const Guess> guesses, double leaning) {
  std::vector<Shape> splines;
  if (std::ranges::none_of(
          guesses, [&](const Guess& guess) { return freenessOf(guess) > 1 / (1 + std::exp(leaning)); }))
    return splines;
  std::vector<bool> free = freeSamples(path, guesses, leaning);
  const std::vector<double> turns = turnsAlong(path.points);
  takeInTails(free, turns);
  const auto isCorner = [&](size_t i) {
    return turns[i] > kSharp && turns[i] > std::max(turns[i - 1], turns[i + 1]);
  };
  for (size_t from = 0, to = 1; to <= free.size(); ++to) {
    if (to < free.size() && free[to] == free[from] && !isCorner(to)) continue;
    if (free[from] && to - from >= kShortestRun)
      splines.emplace_back(fitSpline(std::span(path.points).subspan(from, to - from)));
    from = to;
  }
  std::erase_if(splines, isDegenerate);
  return splines;
}

}  // namespace inkcad
