#include <benchmark/benchmark.h>

#include <QTemporaryDir>

#include "app/files/endings.h"
#include "app/files/input.h"
#include "app/files/output.h"
#include "app/files/pictures.h"
#include "core/cut/report.h"
#include "core/edit/define.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/solver/freedom.h"
#include "tests/bench/inputs.h"
#include "tests/support/pen.h"
#include "tests/support/photos.h"

namespace inkcad::testing {
namespace {

/// The folder already holds the drawing as `part.inkcad`.
using Job = void (*)(const Drawing&, const std::filesystem::path& folder);

template <Job job>
void onPlates(benchmark::State& state) {
  const Drawing drawing = inkedPlates(state.range());
  const QTemporaryDir folder;
  writeDocuments(toPath(folder.filePath("part.inkcad")), std::array{SavedDocument{drawing}});
  while (state.KeepRunning()) job(drawing, toPath(folder.path()));
}

void save(const Drawing& drawing, const std::filesystem::path& folder) {
  writeDocuments(folder / "part.inkcad", std::array{SavedDocument{drawing}});
}

void open(const Drawing& /*drawing*/, const std::filesystem::path& folder) {
  readInputs(folder / "part.inkcad").front().solvedDocument();
}

/// With the checks of the preview.
void cut(const Drawing& drawing, const std::filesystem::path& folder) {
  CutReport(drawing).setOptions({.kerf = 0.1});
  writeDocuments(folder / "part.dxf", std::array{SavedDocument{drawing}}, {.kerf = 0.1});
}

void size(const Drawing& drawing, const std::filesystem::path& /*folder*/) {
  applied(drawing, driveSize(drawing, {ConstraintType::Length, {{3}}, 45}));
}

void eraseEdge(const Drawing& drawing, const std::filesystem::path& /*folder*/) {
  applied(drawing, erase(drawing.sketch, {{{5}}}));
}
void define(const Drawing& drawing, const std::filesystem::path& /*folder*/) {
  defineFully(drawing.sketch, Unit::Millimetre);
}
void freedom(const Drawing& drawing, const std::filesystem::path& /*folder*/) { analyse(drawing.sketch); }

BENCHMARK(onPlates<save>)->Name("save")->Arg(2000)->Arg(20'000)->Iterations(3);
BENCHMARK(onPlates<open>)->Name("open")->Arg(2000)->Arg(20'000)->Iterations(3);
BENCHMARK(onPlates<cut>)->Name("export")->Arg(2000)->Arg(20'000)->Iterations(3);
BENCHMARK(onPlates<size>)->Name("size")->Arg(200)->Arg(2000)->Iterations(5);
BENCHMARK(onPlates<eraseEdge>)->Name("erase")->Arg(200)->Arg(2000)->Iterations(5);
BENCHMARK(onPlates<define>)->Name("define")->Arg(200)->Arg(2000)->Iterations(5);
BENCHMARK(onPlates<freedom>)->Name("freedom")->Arg(200)->Arg(2000)->Iterations(5);

/// From the JPEG file of a 12-megapixel photo of 50 primitives to the solved sketch.
void photo(benchmark::State& state) {
  std::vector<Stroke> strokes = bracketStrokes();
  for (int i = 0; i < 8; ++i) {
    const Vec2 at{i % 4 * 120 - 20.0, i < 4 ? 40.0 : 200.0};
    strokes.push_back(strokeThrough(rectangle(at, 90, 110), Closure::Closed));
    strokes.push_back(strokeAround(at, 22));
  }
  strokes.push_back(strokeAround({-180, 0}, 20));
  const QTemporaryDir folder;
  photoOf(sheetWith(strokes, {.ruling = Paper::Ruling::Lines}), {4000, 3000})
      .save(folder.filePath("photo.jpg"), nullptr, 90);
  const Networks& networks = shippedNetworks();
  while (state.KeepRunning()) {
    const std::optional read = drawingOf(networks, decodePicture(toPath(folder.filePath("photo.jpg"))));
    state.counters["primitives"] =
        static_cast<double>(read.value_or(PictureDrawing{}).drawing.sketch.primitiveCount());
  }
}
BENCHMARK(photo)->Iterations(4);

}  // namespace
}  // namespace inkcad::testing
