#include "ml/training/strokes/stroke_examples.h"

#include <map>
#include <optional>

#include "ml/strokes/stroke_features.h"
#include "ml/training/hand/visible.h"

namespace inkcad {
namespace {

constexpr size_t kShortestRun = 2;  // Samples.
constexpr double kWidestDab = 4;    // Pixels.

struct LabelledRun {
  Run run;
  int label;
};

/// Runs too short to see go to their neighbours.
std::vector<LabelledRun> labelledRunsOf(const LabelledStroke& stroke, const Stroke& samples) {
  std::vector<LabelledRun> runs;
  for (size_t begin = 0, end = 1; begin < samples.size(); begin = end++) {
    const int label = stroke.primitiveAt(samples[begin].timeMs);
    while (end < samples.size() && stroke.primitiveAt(samples[end].timeMs) == label) ++end;
    if (!runs.empty() && runs.back().run.size() < kShortestRun) runs.back().label = label;
    if (runs.empty() || (end - begin >= kShortestRun && runs.back().label != label))
      runs.push_back({{.begin = begin}, label});
    runs.back().run.end = end;
  }
  return runs;
}

Kind visibleKind(const Shape& meant, const std::vector<Vec2>& ink, double spacing) {
  constexpr size_t kEnoughPoints = 40;
  if (!isRound(meant) && !isSpline(meant)) return kindOf(meant);
  // All of a fillet is an arc, though its few samples may not show it.
  const double share = static_cast<double>(ink.size()) * spacing / lengthOf(meant);
  const auto* arc = std::get_if<Arc>(&meant);
  if (arc != nullptr && std::abs(arc->sweep()) > radians(25) && share > 0.5 && share < 1.3) return Kind::Arc;
  if (isSpline(meant) && share > 0.85) return Kind::Spline;
  std::vector<Vec2> some;
  for (size_t i = 0; i < ink.size(); i += 1 + ink.size() / kEnoughPoints) some.push_back(ink[i]);
  some.push_back(ink.back());
  return kindOf(visibleShape(meant, some));
}

std::vector<Run> runsOf(const LabelledStroke& stroke, const Stroke& samples, const Figure& figure) {
  if (boundsOf(samples).longSide() < kWidestDab) return {{RunKind::Point, 0, samples.size()}};
  const std::vector<LabelledRun> labelled = labelledRunsOf(stroke, samples);
  std::map<int, std::vector<Vec2>> inks;
  for (const auto& [run, label] : labelled) {
    for (size_t i = run.begin; i < run.end; ++i) inks[label].push_back(samples[i].at);
  }
  const double spacing = lengthOf(stroke.ink) / static_cast<double>(samples.size());
  std::vector<Run> runs;
  for (auto [run, label] : labelled) {
    const auto ink = inks.extract(label);
    if (label == kStray) {
      run.kind = RunKind::Hook;
    } else {
      run.kind = ink ? static_cast<RunKind>(visibleKind(figure[label].shape, ink.mapped(), spacing))
                     : RunKind::Again;
    }
    runs.push_back(run);
  }
  return runs;
}

/// The same path as thinning a picture gives it: a sample at each of the picture's pixels, and corners cut.
Stroke traced(const Stroke& ink, Random& random) {
  const double pixel = std::min(random.logUniform(0.6, 3), boundsOf(ink).longSide() / 25 + 0.1);
  const Stroke fine = resampled(ink, pixel);
  const size_t reach = random.index(4);
  const bool onGrid = random.chance(0.6);
  Stroke path = fine;
  for (size_t i = 0; i < fine.size(); ++i) {
    const size_t own = std::min({reach, i, fine.size() - 1 - i});
    Vec2 mean;
    for (size_t k = i - own; k <= i + own; ++k) mean += fine[k].at / static_cast<double>(2 * own + 1);
    path[i].at = onGrid ? Vec2{std::round(mean.x / pixel), std::round(mean.y / pixel)} * pixel : mean;
  }
  return path;
}

std::optional<StrokeExample> exampleOf(LabelledStroke stroke, const Figure& figure, size_t mostSamples,
                                       Random& random) {
  if (stroke.ink.empty()) return {};
  const bool timed = random.chance(0.78);
  if (!timed && random.chance(0.6)) stroke.ink = traced(stroke.ink, random);
  Stroke samples = evenSamplesOf(stroke.ink);
  if (samples.size() > mostSamples) return {};
  std::vector<Run> runs = runsOf(stroke, samples, figure);
  if (runs.size() == 1 && runs.front().kind == RunKind::Hook) return {};
  // Some programs make up times at an even pace.
  if (!timed || random.chance(0.04)) {
    const double pace = timed ? random.logUniform(1, 30) : 0;
    for (size_t i = 0; i < samples.size(); ++i) samples[i].timeMs = pace * static_cast<double>(i);
  }
  return StrokeExample{featuresOf(stroke.ink, samples), std::move(runs)};
}

}  // namespace

std::vector<StrokeExample> strokeExamples(const HandDrawing& drawing, size_t mostSamples, Random& random) {
  std::vector<StrokeExample> examples;
  const std::vector<LabelledStroke> strokes = visibleInk(drawing);
  // Lone lines and dashes are soon learned, so drawings with many give only a few.
  const double plainChance = 2.0 / static_cast<double>(strokes.size());
  for (const LabelledStroke& stroke : strokes) {
    const bool rich =
        std::ranges::count_if(stroke.labels, [](const auto& label) { return label.second != kStray; }) > 1;
    if (!rich && !random.chance(plainChance)) continue;
    LabelledStroke shown = stroke;
    if (random.chance(0.1)) {
      const double from = stroke.ink.front().timeMs;
      shown =
          rich ? someOf(stroke, stroke.labels.size(), random)
               : between(stroke, from, std::lerp(from, stroke.ink.back().timeMs, random.uniform(0.4, 0.85)));
    }
    if (auto example = exampleOf(std::move(shown), drawing.figure, mostSamples, random))
      examples.push_back(std::move(*example));
  }
  return examples;
}

}  // namespace inkcad
