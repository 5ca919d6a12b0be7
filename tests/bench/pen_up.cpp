#include "ml/recognise/previewer.h"
#include "ml/recognise/recogniser.h"
#include "tests/bench/inputs.h"
#include "tests/bench/timing.h"
#include "tests/support/accuracy.h"
#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

/// The same strokes at every size, each from the end of some curve.
void penUp(benchmark::State& state) {
  constexpr double kPixel = 0.2;
  const Drawing drawing{.sketch = tiledParts(state.range())};
  std::vector<Vec2> ends;
  for (const Primitive& primitive : drawing.sketch.primitives()) {
    if (hasEnds(primitive.shape)) ends.push_back(endOf(primitive.shape));
  }
  recognise(shippedNetworks(), bracketStrokes());
  Timings timings;
  double tied = 0;
  for (std::uint64_t seed = 5000; state.KeepRunning(); ++seed) {
    state.PauseTiming();
    Random random(seed);
    PenStroke stroke{scaled(anyStroke(random), kPixel), kPixel};
    const Vec2 from = ends[random.index(ends.size())];
    for (InkSample& sample : stroke.samples) sample.at += from;
    state.ResumeTiming();
    Drawing after;
    timings.time([&] { after = addStroke(shippedNetworks(), drawing, stroke); });
    state.PauseTiming();
    tied += std::ranges::any_of(after.sketch.constraints(),
                                [&](const Constraint& c) {
                                  const auto [low, high] = std::ranges::minmax(c.refs);
                                  return low.primitive <= state.range() && high.primitive > state.range();
                                })
                ? 1
                : 0;
    state.ResumeTiming();
  }
  timings.report(state);
  state.counters["tied_to_old"] = {tied, benchmark::Counter::kAvgIterations};
}
BENCHMARK(penUp)->Name("pen_up/live")->Arg(10)->Arg(200)->Arg(2000)->Iterations(400);

/// A finger joint of 60 sides, drawn in ten seconds at 200 samples a second, and read at every sixth.
void preview(benchmark::State& state) {
  Outline teeth;
  for (int i = 0; i < 15; ++i)
    teeth.insert(
        teeth.end(),
        {{{110.0 * i, 0}}, {{110.0 * i + 55, 0}}, {{110.0 * i + 55, 70}, 15}, {{110.0 * i + 110, 70}}});
  Stroke whole = strokeThrough(teeth);
  whole = resampled(whole, lengthOf(whole) / 2000);
  double slowest = 0;
  while (state.KeepRunning()) {
    Previewer previewer;
    for (std::ptrdiff_t count = 6; count < std::ssize(whole); count += 6) {
      const auto start = std::chrono::steady_clock::now();
      state.counters["primitives"] = static_cast<double>(
          previewer.read(shippedNetworks(), {{whole.begin(), whole.begin() + count}}).size());
      slowest =
          std::max(slowest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  }
  state.counters["updates"] = {static_cast<double>(whole.size()) / 6,
                               benchmark::Counter::kIsIterationInvariantRate};
  state.counters["fewest_per_second"] = 1 / slowest;
}
BENCHMARK(preview)->Iterations(1);

/// No timing: it shows whether tuning has cost accuracy.
void accuracy(benchmark::State& state) {
  while (state.KeepRunning()) {
    const ReadingScore score = scoreReading(shippedNetworks(), static_cast<int>(state.range()));
    state.counters = {
        {"primitive_f1", score.primitives}, {"constraint_f1", score.constraints}, {"solved", score.solved}};
  }
}
BENCHMARK(accuracy)->Arg(5000)->Iterations(1);

void outlines(benchmark::State& state, Outlines family) {
  while (state.KeepRunning()) {
    const StrokeScore score = scoreOutlines(shippedNetworks(), family, 500);
    state.counters = {{"first", score.first}, {"among_three", score.amongThree}};
  }
}
BENCHMARK_CAPTURE(outlines, combs, Outlines::Combs)->Iterations(1);
BENCHMARK_CAPTURE(outlines, gears, Outlines::Gears)->Iterations(1);
BENCHMARK_CAPTURE(outlines, spanners, Outlines::Spanners)->Iterations(1);
BENCHMARK_CAPTURE(outlines, any, Outlines::Any)->Iterations(1);

void freeCurves(benchmark::State& state) {
  while (state.KeepRunning()) state.counters["one_spline"] = scoreFreeCurves(shippedNetworks(), 1000);
}
BENCHMARK(freeCurves)->Name("free_curves")->Iterations(1);

}  // namespace
}  // namespace inkcad::testing
