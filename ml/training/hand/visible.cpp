#include "ml/training/hand/visible.h"

#include "core/ink/fit.h"

namespace inkcad {
namespace {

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

std::vector<int> visibleLabels(const Figure& figure) {
  std::vector<int> labels(figure.size());
  std::vector<Bounds> boxes;
  for (size_t i = 0; i < figure.size(); ++i) {
    labels[i] = static_cast<int>(i);
    boxes.push_back(boundsOf(figure[i].shape));
    for (size_t k = 0; k < i; ++k) {
      if (const Vec2 gap = boxes[i].gapTo(boxes[k]); gap.x + gap.y > 1) continue;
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

}  // namespace

std::vector<LabelledStroke> visibleInk(const HandDrawing& drawing) {
  std::vector<LabelledStroke> strokes = drawing.strokes;
  const std::vector<int> labels = visibleLabels(drawing.figure);
  for (LabelledStroke& stroke : strokes) {
    for (auto& [time, label] : stroke.labels) {
      label = label == kStray ? kStray : labels[static_cast<size_t>(label)];
    }
  }

  return strokes;
}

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

LabelledStroke between(const LabelledStroke& stroke, double from, double to) {
  LabelledStroke part{.labels = stroke.labels};
  std::ranges::copy_if(stroke.ink, std::back_inserter(part.ink),
                       [&](const InkSample& sample) { return from <= sample.timeMs && sample.timeMs <= to; });
  return part;
}

LabelledStroke someOf(const LabelledStroke& stroke, size_t mostRuns, Random& random) {
  const auto timeIn = [&](size_t leg, double share) {
    const double end =
        leg + 1 < stroke.labels.size() ? stroke.labels[leg + 1].first : stroke.ink.back().timeMs;
    return std::lerp(stroke.labels[leg].first, end, share);
  };
  const size_t last = 1 + random.index(stroke.labels.size() - 1);
  const double from =
      last < mostRuns && random.chance(0.5)
          ? 0
          : timeIn(last - 1 - random.index(std::min(last, mostRuns - 1)), random.uniform(0, 0.55));
  return between(stroke, from, timeIn(last, random.uniform(0.45, 1)));
}

}  // namespace inkcad
