#include "core/solver/drag.h"

#include <benchmark/benchmark.h>

#include "core/solver/equations.h"
#include "tests/bench/dragging.h"
#include "tests/bench/inputs.h"

namespace inkcad::testing {
namespace {

void drag(benchmark::State& state) {
  Drag pull(linkedPlates(state.range()), {kHeld}, pointerAt(0));
  Sketch moved;
  int step = 0;
  while (state.KeepRunning()) moved = pull.moveTo(pointerAt(++step));
  double residual = 0;
  for (const Constraint& constraint : moved.constraints())
    residual = std::max(residual, violation(moved, constraint, 1));
  state.counters = {{"residual", residual}, {"behind_mm", distance(moved.position(kHeld), pointerAt(step))}};
}
BENCHMARK(drag)->Name("drag/inkcad")->Arg(20)->Arg(100)->Arg(400)->Arg(2000);

}  // namespace
}  // namespace inkcad::testing
