#include "core/ink/stroke.h"

namespace inkcad {

double lengthOf(const Stroke& stroke) {
  double length = 0;
  for (size_t i = 1; i < stroke.size(); ++i) length += distance(stroke[i - 1].at, stroke[i].at);
  return length;
}

Bounds boundsOf(const Stroke& stroke) {
  Bounds bounds;
  for (const InkSample& sample : stroke) bounds.add(sample.at);
  return bounds;
}

Bounds boundsOf(const std::vector<Stroke>& strokes) {
  Bounds bounds;
  for (const Stroke& stroke : strokes) bounds.add(boundsOf(stroke));
  return bounds;
}

std::vector<Vec2> pointsOf(const Stroke& stroke) {
  std::vector<Vec2> points;
  points.reserve(stroke.size());
  for (const InkSample& sample : stroke) points.push_back(sample.at);
  return points;
}

std::vector<Vec2> pointsOf(const std::vector<Stroke>& strokes) {
  std::vector<Vec2> points;
  for (const Stroke& stroke : strokes) {
    for (const InkSample& sample : stroke) points.push_back(sample.at);
  }
  return points;
}

Stroke scaled(Stroke stroke, double factor) {
  for (InkSample& sample : stroke) sample.at = sample.at * factor;
  return stroke;
}

Stroke resampled(const Stroke& stroke, double spacing) {
  const double length = lengthOf(stroke);
  if (length == 0) return stroke.empty() ? Stroke{} : Stroke{stroke.front()};
  const auto steps = static_cast<size_t>(std::ceil(length / spacing));
  const double step = length / static_cast<double>(steps);

  Stroke result{stroke.front()};
  result.reserve(steps + 1);
  double walked = 0;
  for (size_t i = 1; i < stroke.size(); ++i) {
    const InkSample& from = stroke[i - 1];
    const InkSample& to = stroke[i];
    const double span = distance(from.at, to.at);
    while (result.size() < steps && static_cast<double>(result.size()) * step < walked + span) {
      const double t = (static_cast<double>(result.size()) * step - walked) / span;
      result.push_back({lerp(from.at, to.at, t), std::lerp(from.timeMs, to.timeMs, t)});
    }
    walked += span;
  }
  result.push_back(stroke.back());
  return result;
}

}  // namespace inkcad
