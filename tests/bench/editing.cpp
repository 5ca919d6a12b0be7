#include "tests/bench/editing.h"

#include <benchmark/benchmark.h>

#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include "app/files/endings.h"
#include "app/files/pictures.h"
#include "core/cut/faults.h"
#include "core/edit/define.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/formats/document_json.h"
#include "core/formats/dxf.h"
#include "core/solver/drag.h"
#include "core/solver/freedom.h"
#include "core/solver/solver.h"
#include "tests/support/pen.h"
#include "tests/support/photos.h"
#include "tests/support/sketches.h"
#include "widgets/canvas/stage_painter.h"

namespace inkcad {
namespace {

using enum ConstraintType;

/// Half the primitives are a finger-jointed outline and half a grid of equal holes, all tied together.
Sketch perforatedPanel(std::int64_t primitives) {
  std::vector<Vec2> corners;
  const int fingers = static_cast<int>(primitives / 8);
  for (int i = 0; i < 4 * fingers; ++i)
    corners.push_back({10 * std::floor((i + 1) / 2.0), i % 4 < 2 ? 0.0 : 5.0});
  const double side = corners.back().x;
  corners.back().y = side;
  corners.push_back({0, side});
  corners.insert(corners.end() - 2, {side, 5});
  Sketch sketch = testing::polygonSketch(corners);
  const auto across = static_cast<Id>(std::sqrt(primitives / 2));
  for (Id i = 0; i < across * across; ++i) {
    const Vec2 cell{i % across + 1.0, std::floor(1.0 * i / across) + 1};
    const Id id = sketch.add(Primitive{Circle{cell * (side / (across + 1)), 0.2 * side / across}});
    if (i == 0) sketch.add(Constraint{Vertical, {{3, Part::End}, {id, Part::Center}}});
    if (i > 0) sketch.add(Constraint{Equal, {{id - 1}, {id}}});
    if (i % across > 0) sketch.add(Constraint{Horizontal, {{id - 1, Part::Center}, {id, Part::Center}}});
    if (i >= across) sketch.add(Constraint{Vertical, {{id - across, Part::Center}, {id, Part::Center}}});
  }
  return solve(testing::guessed(sketch)).sketch;
}

template <class Job>
void add(const char* name, Job job) {
  const auto run = [job](benchmark::State& state) {
    const Drawing drawing{.sketch = perforatedPanel(state.range()), .trueSize = true};
    while (state.KeepRunning()) benchmark::DoNotOptimize(job(drawing));
  };
  benchmark::RegisterBenchmark(name, run)->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);
}

/// From the JPEG file of a 12-megapixel photo of 50 primitives to the solved sketch.
void readPhoto(benchmark::State& state) {
  std::vector<Stroke> strokes = testing::bracketStrokes();
  for (int i = 0; i < 8; ++i) {
    const Vec2 at{i % 4 * 120 - 20.0, i < 4 ? 40.0 : 200.0};
    strokes.push_back(testing::strokeThrough(rectangle(at, 90, 110), Closure::Closed));
    strokes.push_back(testing::strokeAround(at, 22));
  }
  strokes.push_back(testing::strokeAround({-180, 0}, 20));
  const QTemporaryDir folder;
  testing::photoOf(testing::sheetWith(strokes, {.ruling = testing::Paper::Ruling::Lines}), {4000, 3000})
      .save(folder.filePath("photo.jpg"), nullptr, 90);
  while (state.KeepRunning()) {
    const std::optional drawing =
        drawingOf(testing::shippedNetworks(), decodePicture(toPath(folder.filePath("photo.jpg"))).image, 1);
    state.counters["primitives"] = static_cast<double>(drawing.value_or(Drawing{}).sketch.primitiveCount());
  }
}

QImage painted(const Drawing& drawing) {
  QImage image(1920, 1080, QImage::Format_RGB32);
  Stage stage;
  stage.setFrame({.size = image.size()});
  stage.display(drawing, {});
  stage.zoomToFit();
  QPainter painter(&image);
  StagePainter().paint(painter, stage, Theme::of({}));
  return image;
}

}  // namespace

void addEditingBenchmarks() {
  benchmark::RegisterBenchmark("photo", readPhoto)->Unit(benchmark::kMillisecond)->UseRealTime();
  add("size", [](const Drawing& d) { return applied(d, driveSize(d, {Length, {{5}}, 14})); });
  add("drag", [](const Drawing& d) { return Drag(d.sketch, {{5}}, {}).moveTo({0, 1}); });
  add("erase", [](const Drawing& d) { return applied(d, erase(d.sketch, {{{5}}})); });
  add("define", [](const Drawing& d) { return defineFully(d.sketch, Unit::Millimetre); });
  add("freedom", [](const Drawing& d) { return analyse(d.sketch); });
  add("repaint", painted);
  add("export", [](const Drawing& d) {
    return std::tuple{faultsOf(d.sketch), unsizedCurves(d.sketch), toDxf(d.sketch, {.kerf = 0.1})};
  });
  add("save_and_open",
      [](const Drawing& d) { return documentFromJson(nlohmann::json::parse(toDocumentJson({d}))); });
}
}  // namespace inkcad
