#include <benchmark/benchmark.h>

#include <QGuiApplication>
#include <chrono>
#include <iostream>

#include "app/files/input.h"
#include "ml/generator/figure_source.h"
#include "ml/hand/hand.h"
#include "ml/recognise/recogniser.h"
#include "tests/bench/editing.h"
#include "tests/support/pen.h"

namespace inkcad {
namespace {

using Drawings = std::vector<std::vector<Stroke>>;

Drawings generatedDrawings() {
  Drawings drawings;
  for (std::uint64_t seed = 1000; seed < 1300; ++seed) {
    Random random(seed);
    drawings.push_back(drawByRandomHand(FigureSource{}.sample(random), random).ink());
  }
  return drawings;
}

/// From a finished stroke to the solved sketch, for every stroke of every drawing.
void penUp(benchmark::State& state, const Drawings& drawings) {
  const Networks& networks = testing::shippedNetworks();
  recognise(networks, testing::bracketStrokes());
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (const std::vector<Stroke>& strokes : drawings) {
      Drawing drawing;
      for (const Stroke& stroke : strokes) {
        const auto start = std::chrono::steady_clock::now();
        drawing = addStroke(networks, drawing, {stroke});
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
      }
    }
  }
  if (times.empty()) return;
  std::ranges::sort(times);
  state.counters["strokes"] = static_cast<double>(times.size());
  state.counters["median_ms"] = times[times.size() / 2];
  state.counters["p95_ms"] = times[times.size() * 95 / 100];
  state.counters["max_ms"] = times.back();
}

void addPenUp(const std::string& name, const Drawings& drawings) {
  benchmark::RegisterBenchmark("pen_up/" + name, penUp, drawings)
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace inkcad

/// Arguments that are not Google Benchmark's are ink files to time as well.
int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QGuiApplication application(argc, argv);
  inkcad::addEditingBenchmarks();
  inkcad::addPenUp("generated", inkcad::generatedDrawings());
  for (const char* file : std::span(argv, argc).subspan(1)) {
    inkcad::Drawings drawings;
    for (const inkcad::Input& input : inkcad::readInputs(file)) {
      drawings.push_back(std::get<std::vector<inkcad::Stroke>>(input));
    }
    inkcad::addPenUp(file, drawings);
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "inkcad-bench: " << error.what() << '\n';
  return 1;
}
