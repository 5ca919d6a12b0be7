#include <benchmark/benchmark.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "core/edit/impose.h"
#include "core/formats/sketch_json.h"
#include "core/geometry/curves.h"
#include "core/solver/solver.h"

// How often one changed length spoils a real sketch. The result is judged here from the geometry alone,
// and not by the checks that the solver makes of its own work.

namespace inkcad::testing {
namespace {

struct Case {
  Sketch sketch;
  std::vector<Id> curves;  ///< The solid ones.
  Id line = 0;
};

/// Each sketch in the folder's `.jsonl` files that holds, has a solid line, and that scaling would satisfy.
std::vector<Case> casesIn(const std::filesystem::path& folder) {
  std::vector<Case> cases;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".jsonl") continue;
    std::ifstream in(file.path());
    for (std::string text; std::getline(in, text);) {
      Case found{sketchFromJson(nlohmann::json::parse(text))};
      std::vector<Id> lines;
      for (const Primitive& primitive : found.sketch.primitives()) {
        if (primitive.construction || kindOf(primitive.shape) == Kind::Point) continue;
        found.curves.push_back(primitive.id);
        if (isLine(primitive.shape)) lines.push_back(primitive.id);
      }
      const auto resistsScaling = [](const Constraint& c) {
        return c.type == ConstraintType::Fix || isLinearSize(c.type);
      };
      const Solution solution = solve(found.sketch);
      if (lines.empty() || !solution.solved() ||
          std::ranges::any_of(found.sketch.constraints(), resistsScaling))
        continue;
      found.sketch = solution.sketch;
      found.line = lines[std::mt19937(text.size())() % lines.size()];
      cases.push_back(std::move(found));
    }
  }
  return cases;
}

/// For each pair of curves, the number of places where they meet away from their ends.
std::map<std::pair<size_t, size_t>, int> meetingsOf(const Sketch& sketch, std::span<const Id> curves) {
  const double size = sketch.bounds().longSide();
  std::vector<Bounds> boxes;
  for (const Id id : curves) boxes.push_back(boundsOf(sketch.shape(id)));
  std::map<std::pair<size_t, size_t>, int> meetings;
  forEachNearPair(boxes, 1e-6 * size, [&](size_t i, size_t k) {
    const Shape& a = sketch.shape(curves[i]);
    const Shape& b = sketch.shape(curves[k]);
    for (const Vec2 at : crossings(a, b, 1e-7 * size)) {
      const auto endsHere = [&](const Shape& curve) {
        return hasEnds(curve) &&
               std::min(distance(at, startOf(curve)), distance(at, endOf(curve))) < 1e-3 * lengthOf(curve);
      };
      if (!endsHere(a) && !endsHere(b)) ++meetings[{i, k}];
    }
  });
  return meetings;
}

/// The smaller of the shares that are left of its length and of its radius.
double shareLeft(const Shape& before, const Shape& after) {
  const double length = lengthOf(after) / lengthOf(before);
  return isRound(before) ? std::min(length, circleOf(after).radius / circleOf(before).radius) : length;
}

using Way = std::optional<Sketch> (*)(Sketch, const Constraint&);

std::optional<Sketch> inAFile(Sketch sketch, const Constraint& length) {
  sketch.add(length);
  const Solution solution = solve(sketch);
  return solution.solved() ? std::optional(solution.sketch) : std::nullopt;
}

/// Into a drawing that has its true size, or the length would simply scale it.
std::optional<Sketch> typed(Sketch sketch, const Constraint& length) try {
  const Drawing drawing{.sketch = std::move(sketch), .trueSize = true};
  return applied(drawing, driveSize(drawing, length)).sketch;
} catch (const Error&) {
  return {};
}

/// The length is multiplied, and then divided, by the argument. The counters are percentages.
template <Way way>
void resize(benchmark::State& state) {
  const char* folder = std::getenv("INKCAD_SKETCHES");
  if (folder == nullptr) {
    state.SkipWithMessage("INKCAD_SKETCHES names no folder of sketches");
    return;
  }
  static const std::vector<Case> kCases = casesIn(folder);
  const auto times = static_cast<double>(state.range());
  const auto count = [&](const char* name, double share) {
    state.counters[name] += 50 * share / static_cast<double>(kCases.size());
  };
  const auto attempt = [&](const Case& one, double factor) {
    const double value = factor * lengthOf(one.sketch.shape(one.line));
    const std::optional after = way(one.sketch, {ConstraintType::Length, {{one.line}}, value});
    const bool refused = !after || std::abs(lengthOf(after->shape(one.line)) / value - 1) > 1e-6;
    bool crossed = false;
    bool crushed = false;
    if (!refused) {
      auto before = meetingsOf(one.sketch, one.curves);
      for (const auto& [pair, places] : meetingsOf(*after, one.curves)) crossed |= places > before[pair];
      for (const Id id : one.curves) {
        const double share = shareLeft(one.sketch.shape(id), after->shape(id));
        crushed |= share < std::min(1.0, factor) / 4;
        // Scaling everything would never fail, and never leave a curve as it was.
        count("kept", std::abs(share - 1) < 1e-6 ? 1.0 / static_cast<double>(one.curves.size()) : 0);
      }
    }
    count("refused", refused ? 1 : 0);
    count("crossed", crossed ? 1 : 0);
    count("crushed", crushed ? 1 : 0);
    count("failed", refused || crossed || crushed ? 1 : 0);
  };
  while (state.KeepRunning()) {
    for (const Case& one : kCases) {
      for (const double factor : {times, 1 / times}) attempt(one, factor);
    }
  }
  state.counters["sketches"] = static_cast<double>(kCases.size());
}

BENCHMARK(resize<inAFile>)->Name("resize/file")->Arg(2)->Arg(10)->Iterations(1);
BENCHMARK(resize<typed>)->Name("resize/typed")->Arg(2)->Arg(10)->Iterations(1);

}  // namespace
}  // namespace inkcad::testing
