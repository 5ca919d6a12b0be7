#include "ml/training/pages/paths.h"

#include <array>

namespace inkcad::pages {

Path inShortSteps(const Path& path) {
  constexpr double kShortest = 1.2;
  constexpr double kLongest = 6;
  if (path.empty()) return {};
  Path steps{path.front()};
  for (size_t i = 1; i < path.size(); ++i) {
    const Vec2 from = steps.back();
    const double length = distance(from, path[i]);
    if (length < kShortest && i + 1 < path.size()) continue;
    const int count = 1 + static_cast<int>(length / kLongest);
    for (int k = 1; k <= count; ++k) steps.push_back(lerp(from, path[i], 1.0 * k / count));
  }
  return steps;
}

Path pathOf(const Shape& shape) {
  const int steps = isLine(shape) ? 1 : std::clamp(static_cast<int>(lengthOf(shape) / 4), 12, 160);
  Path path{startOf(shape)};
  for (int i = 1; i <= steps; ++i) path.push_back(pointAt(shape, 1.0 * i / steps));
  return path;
}

Path ellipse(Vec2 center, double width, double height) {
  Path path = pathOf(Circle{{}, width / 2});
  for (Vec2& p : path) p = center + Vec2{p.x, p.y * height / width};
  return path;
}

Path boxAround(const Bounds& bounds) {
  return {bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}, bounds.min};
}

Paths mapped(Paths paths, const std::function<Vec2(Vec2)>& map) {
  for (Path& path : paths) std::ranges::transform(path, path.begin(), map);
  return paths;
}

Bounds boundsOfAll(const Paths& paths) {
  Bounds bounds;
  for (const Path& path : paths) bounds.add(boundsOf(std::span(path)));
  return bounds;
}

std::vector<std::vector<double>> crossingsByRow(const Paths& paths, double top, double step, int rows) {
  std::vector<std::vector<double>> crossings(rows);
  const auto rowBelow = [&](double y) {
    return static_cast<int>(std::clamp(std::ceil((y - top) / step), 0.0, 1.0 * rows));
  };
  for (const Path& path : paths) {
    for (size_t i = 1; i < path.size(); ++i) {
      const Vec2 a = path[i - 1];
      const Vec2 b = path[i];
      for (int row = rowBelow(std::min(a.y, b.y)); row < rowBelow(std::max(a.y, b.y)); ++row)
        crossings[row].push_back(std::lerp(a.x, b.x, (top + row * step - a.y) / (b.y - a.y)));
    }
  }
  for (std::vector<double>& row : crossings) std::ranges::sort(row);
  return crossings;
}

Waver::Waver(double wavelength, Random& random)
    : frequency_(kTau / (wavelength * random.uniform(0.7, 1.4))),
      slowPhase_(random.angle()),
      fastPhase_(random.angle()) {}

double Waver::operator()(double along) const {
  return 0.8 * std::sin(frequency_ * along + slowPhase_) +
         0.4 * std::sin(2.7 * frequency_ * along + fastPhase_);
}

Path freehand(const Path& path, double shake, Random& random) {
  Path drawn = inShortSteps(path);
  if (shake == 0) return drawn;
  const double size = boundsOf(std::span(path)).longSide() + 10;
  const Vec2 first = random.offset(shake * std::min(1.5, 0.025 * size));
  const Vec2 last = random.offset(shake * std::min(2.0, 0.025 * size));
  const std::array bows{Waver(2.5 * size, random), Waver(2.5 * size, random)};
  const std::array tremors{Waver(70, random), Waver(70, random)};
  double along = 0;
  Vec2 before = drawn.front();
  for (size_t i = 0; i < drawn.size(); ++i) {
    along += distance(before, drawn[i]);
    before = drawn[i];
    const double share = static_cast<double>(i) / static_cast<double>(drawn.size());
    const Vec2 bow = Vec2{bows[0](along), bows[1](along)} * (0.035 * size * share * (1 - share));
    drawn[i] += lerp(first, last, share) + (bow + Vec2{tremors[0](along), tremors[1](along)} * 0.3) * shake;
  }
  return drawn;
}

}  // namespace inkcad::pages
