#include <ATen/Parallel.h>
#include <benchmark/benchmark.h>
#include <c10/core/InferenceMode.h>

#include <numeric>

#include "ml/network/constraint_network.h"
#include "ml/network/primitive_network.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/generator/figure_source.h"
#include "ml/training/paper/paper_model.h"

namespace inkcad::testing {
namespace {

/// One drawing as each network takes it. Weights make no difference to the time, so they are random.
struct Subject {
  Raster image;
  Patches patches;
  std::vector<Quantised> primitives;
  SceneFeatures scene;
};

std::vector<Subject> subjects() {
  constexpr size_t kPrimitives = 12;
  std::vector<Id> ids(kPrimitives);
  std::iota(ids.begin(), ids.end(), 1);
  std::vector<Subject> all;
  for (Random random(11); all.size() < 20;) {
    const Figure figure = FigureSource{}.sample(random);
    if (figure.size() != kPrimitives || hasSpline(figure)) continue;
    const Raster image = noisyImage(figure, random);
    const Figure noisy = noisyPrimitives(figure, random);
    const Scene scene = sceneOf(sketchOf(noisy), ids, {});
    all.push_back({image, patchesOf(image), quantised(noisy), featuresOf(scene, candidatesIn(scene))});
  }
  return all;
}

template <class Primitives, class Constraints, auto image, auto sketch>
void forward(benchmark::State& state) {
  at::set_num_threads(1);
  const Primitives primitives;
  const Constraints constraints;
  const std::vector<Subject> all = subjects();
  const c10::InferenceMode inference;
  for (size_t i = 0; state.KeepRunning(); ++i) {
    benchmark::DoNotOptimize(primitives(std::array{&(all[i % all.size()].*image)}));
    benchmark::DoNotOptimize(constraints(std::array{&(all[i % all.size()].*sketch)}));
  }
}
BENCHMARK(forward<PrimitiveNetwork, ConstraintNetwork, &Subject::patches, &Subject::scene>)
    ->Name("forward/live")
    ->Iterations(200);
BENCHMARK(forward<PaperPrimitiveNetwork, PaperConstraintNetwork, &Subject::image, &Subject::primitives>)
    ->Name("forward/paper")
    ->Iterations(40);

}  // namespace
}  // namespace inkcad::testing
