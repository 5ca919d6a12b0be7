#include "ml/training/primitives/primitive_examples.h"

#include <map>
#include <optional>

#include "core/ink/fit.h"
#include "core/ink/piece.h"
#include "ml/training/hand/visible.h"

namespace inkcad {
namespace {

constexpr size_t kMostPatches = 120;
constexpr size_t kMostRuns = 16;        // Of a stroke in one window.
constexpr double kShortestVisible = 2;  // Raster pixels.

using LabelledInk = std::vector<LabelledStroke>;

std::optional<PrimitiveExample> exampleOf(const LabelledInk& strokes, const Figure& figure, Nib nib) {
  std::vector<Stroke> ink;
  for (const LabelledStroke& stroke : strokes) ink.push_back(stroke.ink);
  const Window window(boundsOf(ink));
  PrimitiveExample example{.patches = patchesOf(rasterise(ink, window, nib))};
  if (example.patches.size() == 0 || example.patches.size() > kMostPatches) return {};

  std::map<int, std::vector<Vec2>> pointsByLabel;
  std::map<int, int> strokeCounts;
  for (const LabelledStroke& stroke : strokes) {
    ++strokeCounts[stroke.labels.front().second];
    for (const InkSample& sample : resampled(stroke.ink, window.pixel())) {
      pointsByLabel[stroke.primitiveAt(sample.timeMs)].push_back(window.toRaster(sample.at));
    }
  }
  pointsByLabel.erase(kStray);
  std::vector<double> nearest(example.patches.size(), Bounds::kFar);
  example.owners.resize(nearest.size());
  for (const auto& [label, points] : pointsByLabel) {
    const Primitive& meant = figure[static_cast<size_t>(label)];
    Shape shape = visibleShape(meant.shape, points, strokeCounts[label], meant.construction);
    if (pointsByLabel.size() == 1 && boundsOf(ink).longSide() < 4) {
      shape = fitShape(Kind::Point, points);
    } else if (kindOf(meant.shape) != Kind::Point && lengthOf(shape) < kShortestVisible) {
      continue;
    }
    for (size_t patch = 0; patch < nearest.size(); ++patch) {
      for (const Vec2 p : points) {
        const Vec2 gap = p - example.patches.anchors[patch];
        if (dot(gap, gap) >= nearest[patch]) continue;
        nearest[patch] = dot(gap, gap);
        example.owners[patch] = static_cast<int>(example.truth.size());
      }
    }
    example.truth.push_back({shape, meant.construction && strokeCounts[label] > 1});
  }
  if (example.truth.empty()) return {};
  return example;
}

/// The stroke cut at its joints, as the recogniser would hold it.
LabelledInk runsOf(const LabelledStroke& stroke) {
  LabelledInk runs;
  for (size_t i = 0; i < stroke.labels.size(); ++i) {
    const auto [from, label] = stroke.labels[i];
    LabelledStroke run =
        between(stroke, from - 1, i + 1 < stroke.labels.size() ? stroke.labels[i + 1].first : Bounds::kFar);
    run.labels = {{from, label}};
    if (label != kStray && run.ink.size() > 1) runs.push_back(std::move(run));
  }
  return runs;
}

Piece pieceOf(const LabelledStroke& run, const Figure& figure) {
  const Primitive& meant = figure[static_cast<size_t>(run.labels.front().second)];
  return {visibleShape(meant.shape, pointsOf(run.ink), 1, false), meant.construction, {}, true};
}

/// One run of the stroke with the earlier primitives that it may continue; empty if there are none.
LabelledInk withContinued(const LabelledInk& strokes, size_t index, const Figure& figure, Random& random) {
  LabelledInk runs = runsOf(strokes[index]);
  random.shuffle(runs);
  LabelledInk earlier;
  for (size_t i = 0; i < index; ++i) std::ranges::move(runsOf(strokes[i]), std::back_inserter(earlier));
  std::vector<Piece> pieces;
  for (const LabelledStroke& run : earlier) pieces.push_back(pieceOf(run, figure));
  for (const LabelledStroke& run : runs) {
    const Piece piece = pieceOf(run, figure);
    std::vector<int> labels;
    for (size_t i = 0; i < earlier.size(); ++i) {
      if (mayContinue(piece, pieces[i]) || mayBeNextDash(pieces[i], piece)) {
        labels.push_back(earlier[i].labels.front().second);
      }
    }
    if (labels.empty()) continue;
    std::erase_if(earlier, [&](const auto& other) {
      return std::ranges::count(labels, other.labels.front().second) == 0;
    });
    earlier.push_back(run);
    return earlier;
  }
  return {};
}

}  // namespace

std::optional<PrimitiveExample> pictureExample(const HandDrawing& drawing, double lineWidth) {
  if (drawing.strokes.empty()) return {};
  return exampleOf(visibleInk(drawing), drawing.figure, {Channel::Ink, lineWidth});
}

std::vector<PrimitiveExample> primitiveExamples(const HandDrawing& drawing, Random& random) {
  const LabelledInk strokes = visibleInk(drawing);
  std::vector<PrimitiveExample> examples;
  const auto add = [&](const LabelledInk& ink, Channel lastChannel) {
    if (ink.empty() || ink.front().ink.empty()) return;
    if (auto example = exampleOf(ink, drawing.figure, {lastChannel})) examples.push_back(std::move(*example));
  };
  const auto strokeChannels = [&] { return random.chance(0.15) ? Channel::Ends : Channel::Slowness; };

  // Lone lines and circles are soon learned, so drawings with many give only a few.
  const double plainChance = std::min(0.8, 1.3 / static_cast<double>(strokes.size()));
  for (size_t i = 0; i < strokes.size(); ++i) {
    const LabelledStroke& stroke = strokes[i];
    const bool rich =
        std::ranges::count_if(stroke.labels, [](const auto& label) { return label.second != kStray; }) > 1;
    const int label = stroke.labels.back().second;
    const Primitive& last = drawing.figure[static_cast<size_t>(std::max(label, 0))];
    const bool solidCurve = (isRound(last.shape) || isSpline(last.shape)) && !last.construction;
    const bool fits = stroke.labels.size() <= kMostRuns;
    if (rich ? fits : random.chance(solidCurve ? 2 * plainChance : plainChance))
      add({stroke}, strokeChannels());
    if (rich && (!fits || random.chance(0.15))) {  // Still being drawn, or a close look at a part.
      add({someOf(stroke, kMostRuns, random)}, strokeChannels());
    }
    if (i > 0 && random.chance(std::min(0.7, 3.0 / static_cast<double>(i + 2))) &&
        (i < 12 || random.chance(0.3))) {
      add(withContinued(strokes, i, drawing.figure, random), strokeChannels());
    }
  }
  return examples;
}

}  // namespace inkcad
