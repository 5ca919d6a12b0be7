#include "tests/support/window.h"

#include <QApplication>
#include <QTest>
#include <fstream>

#include "core/edit/erase.h"
#include "tests/bench/inputs.h"
#include "tests/bench/timing.h"

namespace inkcad::testing {
namespace {

using Device = WindowDriver::Device;

/// The real window, with a canvas of 1920 by 1080.
class LargeWindow : public WindowDriver {
 public:
  explicit LargeWindow(const Drawing& drawing) {
    window().resize(window().size() - canvas().size() + QSize(1920, 1080));
    QCoreApplication::processEvents();
    document().reset(drawing);
    stage().zoomToFit();
    degreesOfFreedom();
    QCoreApplication::processEvents();
  }

  /// Until what the input changed has been painted.
  template <class Input>
  void frame(Timings& timings, const Input& input) {
    timings.time([&] {
      input();
      QCoreApplication::processEvents();
    });
  }
};

/// The zoom runs from the whole sketch to eight times closer and back, and each step pans and hovers.
void paint(benchmark::State& state) {
  LargeWindow driver({.sketch = tiledParts(state.range())});
  std::map<std::string, Timings> timings;
  Random random(3);
  size_t mostGlyphs = 0;
  for (int step = 0; state.KeepRunning(); ++step) {
    driver.frame(timings["zoom_"], [&] { driver.canvas().zoomBy(step / 30 % 2 == 0 ? 1.07 : 1 / 1.07); });
    Viewport panned = driver.stage().viewport();
    panned.pan({7 * std::sin(step), 7 * std::cos(step)});
    driver.frame(timings["pan_"], [&] { driver.stage().setViewport(panned); });
    const std::vector<Glyph>& glyphs = driver.stage().marks().glyphs;
    mostGlyphs = std::max(mostGlyphs, glyphs.size());
    const Vec2 place =
        driver.placeOf(glyphs.empty() ? QPointF(900, 500) : glyphs[random.index(glyphs.size())].box.center());
    driver.frame(timings["hover_"], [&] { driver.send(Device::Mouse, place, Qt::NoButton); });
  }
  for (auto& [name, times] : timings) times.report(state, name);
  state.counters["most_glyphs"] = static_cast<double>(mostGlyphs);
}
BENCHMARK(paint)->Arg(200)->Arg(2000)->Iterations(120);

/// Strokes at a pen's pace, with previews and the copy for recovery going on behind them.
void ink(benchmark::State& state) {
  LargeWindow driver(state.range() > 2000 ? inkedPlates(state.range())
                                          : Drawing{.sketch = tiledParts(state.range())});
  driver.canvas().zoomBy(driver.stage().viewport().pixel() / 0.25);
  Timings events;
  Timings results;
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    Random random(seed);
    const Stroke stroke = anyStroke(random);
    const Vec2 offset = driver.placeOf(QPointF(960, 540)) - boundsOf(stroke).center();
    driver.pause(1000);
    for (const InkSample& sample : resampled(stroke, lengthOf(stroke) / 60)) {
      driver.frame(events,
                   [&] { driver.send(Device::Pen, sample.at + offset, Qt::LeftButton, sample.timeMs); });
      QTest::qWait(5);
    }
    driver.frame(results, [&] {
      driver.send(Device::Pen, stroke.back().at + offset, Qt::NoButton, stroke.back().timeMs);
      driver.settled();
    });
    driver.document().undo();
    driver.degreesOfFreedom();
  }
  events.report(state, "event_");
  results.report(state, "pen_up_");
}
BENCHMARK(ink)->Name("paint/ink")->Arg(200)->Arg(2000)->Arg(20'000)->Iterations(20);

/// With the repaint.
void undo(benchmark::State& state) {
  LargeWindow driver(inkedPlates(state.range()));
  driver.document().edit([](const Drawing& drawing) { return erase(drawing.sketch, {{{5}}}); });
  for (int step = 0; state.KeepRunning(); ++step) {
    driver.trigger(step % 2 == 0 ? "undo" : "redo");
    QCoreApplication::processEvents();
  }
}
BENCHMARK(undo)->Arg(2000)->Arg(20'000)->Iterations(10);

double peakMegabytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1024;
}

/// Run it alone: the memory is the whole process's.
void longSession(benchmark::State& state) {
  LargeWindow driver({});
  Random random(9);
  for (int count = 0; state.KeepRunning(); ++count) {
    Viewport moved;
    moved.centreOn(Vec2{count % 32 * 1.0, std::floor(count / 32.0)} * 200, driver.canvas().size());
    driver.stage().setViewport(moved);
    Stroke stroke = anyStroke(random);
    const Vec2 offset = driver.placeOf(QPointF(960, 540)) - boundsOf(stroke).center();
    for (InkSample& sample : stroke) sample.at += offset;
    driver.draw(Device::Pen, stroke);
    driver.settled();
    QCoreApplication::processEvents();
  }
  state.counters["primitives"] = static_cast<double>(driver.settled().primitiveCount());
  while (driver.document().canUndo()) driver.document().undo();
  state.counters["peak_mb"] = peakMegabytes();
  QTest::qWait(2500);
  const std::clock_t before = std::clock();
  QEventLoop idle;
  QTimer::singleShot(3000, &idle, &QEventLoop::quit);
  idle.exec();
  state.counters["idle_cpu_ms"] = 1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}
BENCHMARK(longSession)->Name("memory")->Iterations(1000);

}  // namespace
}  // namespace inkcad::testing
