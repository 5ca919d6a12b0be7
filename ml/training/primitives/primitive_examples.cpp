#include "ml/training/primitives/primitive_examples.h"

#include <map>
#include <optional>

#include "core/ink/fit.h"
#include "core/ink/piece.h"

namespace inkcad {
namespace {

constexpr size_t kMostPatches = 120;
constexpr double kShortestVisible = 2;  // Raster pixels.

using LabelledInk = std::vector<LabelledStroke>;

bool sharesCarrier(const Shape& a, const Shape& b) {
  constexpr double kExact = 0.2;  // Pixels.
  const auto onCarrier = [&](double t) {
    return distance(projectOnCarrier(b, pointAt(a, t)), pointAt(a, t)) < kExact;
  };
  const auto touches = [&](const Shape& one, const Shape& other) {
    return std::min(distanceTo(other, startOf(one)), distanceTo(other, endOf(one))) < kExact;
  };
  return isRound(a) == isRound(b) && onCarrier(0) && onCarrier(0.4) && onCarrier(1) &&
         (touches(a, b) || touches(b, a));
}

/// Designers split lines and circles where ink shows no joint; such parts share the first one's label.
std::vector<int> visibleLabels(const Figure& figure) {
  std::vector<int> labels(figure.size());
  for (size_t i = 0; i < figure.size(); ++i) {
    labels[i] = static_cast<int>(i);
    for (size_t k = 0; k < i; ++k) {
      if (kindOf(figure[i].shape) >= Kind::Point || kindOf(figure[k].shape) >= Kind::Point) continue;
      if (figure[i].construction != figure[k].construction ||
          !sharesCarrier(figure[i].shape, figure[k].shape)) {
        continue;
      }
      const int merged = labels[i];
      const int kept = labels[k];
      std::replace(labels.begin(), labels.begin() + static_cast<std::ptrdiff_t>(i) + 1, merged, kept);
    }
  }
  return labels;
}

/// Only its place, its ends and its middle are learned, so it need not follow the ink closely.
Spline roughSpline(const std::vector<Vec2>& points, bool closed) {
  constexpr size_t kSpans = 14;
  std::vector<Vec2> some;
  for (size_t i = 0; i < kSpans + (closed ? 0 : 1); ++i)
    some.push_back(points[i * (points.size() - 1) / kSpans]);
  return Spline(std::move(some), closed);
}

/// What the ink in the window shows, which may be less than the figure's primitive.
Shape visibleShape(const Shape& meant, const std::vector<Vec2>& points, int strokeCount, bool dashed) {
  if (!isRound(meant) && !isSpline(meant)) return fitShape(kindOf(meant), points);
  const Shape fit = fitShape(Kind::Arc, points);
  if (isSpline(meant) && points.size() > 20 && fitError(fit, points) > 0.02 * boundsOf(points).longSide())
    return roughSpline(points, !hasEnds(meant));
  const auto* arc = std::get_if<Arc>(&fit);
  if (arc == nullptr || arc->sweep() < radians(14)) return fitShape(Kind::Line, points);
  const double fullFrom = kindOf(meant) == Kind::Arc ? 350 : (dashed && strokeCount < 14 ? 305 : 322);
  return arc->sweep() > radians(fullFrom) ? Shape{circleOf(fit)} : fit;
}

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

LabelledStroke between(const LabelledStroke& stroke, double from, double to) {
  LabelledStroke part{.labels = stroke.labels};
  std::ranges::copy_if(stroke.ink, std::back_inserter(part.ink),
                       [&](const InkSample& sample) { return from <= sample.timeMs && sample.timeMs <= to; });
  return part;
}

/// Cut well inside primitives: a mere stub would look like a hook.
LabelledStroke someOf(const LabelledStroke& stroke, Random& random) {
  const auto timeIn = [&](size_t leg, double share) {
    const double end =
        leg + 1 < stroke.labels.size() ? stroke.labels[leg + 1].first : stroke.ink.back().timeMs;
    return std::lerp(stroke.labels[leg].first, end, share);
  };
  const size_t last = 1 + random.index(stroke.labels.size() - 1);
  const double from = random.chance(0.5) ? 0 : timeIn(random.index(last), random.uniform(0, 0.55));
  return between(stroke, from, timeIn(last, random.uniform(0.45, 1)));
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

LabelledInk visibleInk(const HandDrawing& drawing) {
  LabelledInk strokes = drawing.strokes;
  const std::vector<int> labels = visibleLabels(drawing.figure);
  for (LabelledStroke& stroke : strokes) {
    for (auto& [time, label] : stroke.labels) {
      label = label == kStray ? kStray : labels[static_cast<size_t>(label)];
    }
  }

  return strokes;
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
    if (rich || random.chance(solidCurve ? 2 * plainChance : plainChance)) add({stroke}, strokeChannels());
    if (rich && random.chance(0.15)) {  // Still being drawn, or a close look at a part.
      add({someOf(stroke, random)}, strokeChannels());
    }
    if (i > 0 && random.chance(std::min(0.7, 3.0 / static_cast<double>(i + 2))) &&
        (i < 12 || random.chance(0.3))) {
      add(withContinued(strokes, i, drawing.figure, random), strokeChannels());
    }
  }
  return examples;
}

}  // namespace inkcad
