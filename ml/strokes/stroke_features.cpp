#include "ml/strokes/stroke_features.h"

#include <array>

namespace inkcad {
namespace {

constexpr double kMostSamples = 8000;  // Attention grows with the square of this.

/// Writes features a column at a time.
class Table {
 public:
  explicit Table(size_t rows) : rows_(rows), values_(rows * kStrokeFeatures) {}

  /// `rowAt` gives an array of numbers for a sample.
  template <class RowAt>
  void addColumns(const RowAt& rowAt) {
    for (size_t i = 0; i < rows_; ++i) {
      float* cell = &values_[i * kStrokeFeatures + used_];
      for (const double value : rowAt(i)) *cell++ = static_cast<float>(value);
    }
    used_ += std::tuple_size_v<decltype(rowAt(0))>;
  }

  std::vector<float> take() { return std::move(values_); }

 private:
  size_t rows_;
  size_t used_ = 0;
  std::vector<float> values_;
};

/// From -1 to 1, and about linear below `unit`.
double squashed(double value, double unit) { return value / (unit + std::abs(value)); }

/// In the frame whose x is the unit vector `along`.
Vec2 seenAlong(Vec2 along, Vec2 v) { return {dot(along, v), cross(along, v)}; }

/// The turn between the chords that reach so many samples back and on, and how much shorter than the ink they
/// are.
void addTurning(Table& table, const std::vector<Vec2>& points, size_t reach) {
  struct Chord {
    Vec2 direction;
    double slack = 0;
  };
  // Chord i ends at sample i and is cut short at the stroke's ends.
  std::vector<Chord> chords(points.size() + reach);
  for (size_t i = 0; i < chords.size(); ++i) {
    const size_t from = i - std::min(i, reach);
    const size_t to = std::min(i, points.size() - 1);
    const double length = distance(points[from], points[to]);
    if (length > 0)
      chords[i] = {(points[to] - points[from]) / length, 1 - length / static_cast<double>(to - from)};
  }
  table.addColumns([&](size_t i) {
    const Vec2 turn = seenAlong(chords[i].direction, chords[i + reach].direction);
    return std::array{2 * squashed(turn.y, 0.35), norm(turn) > 0 ? 1 - turn.x : 0,
                      2 * squashed(chords[i].slack + chords[i + reach].slack, 0.15)};
  });
}

void addPace(Table& table, const Stroke& samples) {
  const double duration = samples.back().timeMs - samples.front().timeMs;
  const bool timed = duration > 0;
  const auto count = static_cast<double>(samples.size());
  std::vector<double> slowness(samples.size());
  double usual = 0;
  for (size_t i = 0; timed && i < samples.size(); ++i) {
    const size_t next = std::max<size_t>(i, 1);
    // Clocks are coarse, so a step may take no time at all.
    slowness[i] =
        std::log(std::max(0.0, samples[next].timeMs - samples[next - 1].timeMs) + 0.05 * duration / count);
    usual += slowness[i] / count;
  }
  table.addColumns([&](size_t i) {
    return std::array{timed ? 1.0 : 0.0, std::min(slowness[i] - usual, 5.0),
                      std::clamp(usual / 2 - 0.7, -2.0, 2.0)};
  });
}

/// A fast pen leaves few samples, and the straight steps between them are no sides.
void addDeviceSteps(Table& table, const Stroke& stroke, double spacing) {
  size_t next = 0;
  double walked = 0;
  double step = 0;
  table.addColumns([&](size_t i) {
    const double travelled = static_cast<double>(i) * spacing;
    for (; next + 1 < stroke.size() && walked <= travelled; ++next) {
      step = distance(stroke[next].at, stroke[next + 1].at);
      walked += step;
    }
    const double toNearest = std::max(0.0, std::min(walked - travelled, travelled - walked + step));
    return std::array{2 * squashed(step, 4 * spacing), 2 * squashed(toNearest, 2 * spacing)};
  });
}

/// The nearest place where the stroke comes by again, as it does where it closes, overruns or doubles back.
void addOtherPasses(Table& table, const std::vector<Vec2>& points, const std::vector<Vec2>& tangents) {
  constexpr double kFarthest = 14;
  constexpr size_t kStride = 2;
  std::array<double, 5> row{};
  table.addColumns([&](size_t i) {
    if (i % kStride != 0) return row;
    double least = kFarthest;
    size_t nearest = i;
    for (size_t k = 0; k < points.size();) {
      const double gap = distance(points[i], points[k]);
      const auto apart = static_cast<double>(std::max(i, k) - std::min(i, k));
      if (gap < least && apart > 2.5 * gap + 3) {
        least = gap;
        nearest = k;
      }
      // Samples are a unit apart, so none of the next few can be nearer.
      k += std::max(kStride, static_cast<size_t>(std::max(0.0, gap - least)));
    }
    const double nearness = 2 * (1 - least / kFarthest);
    const Vec2 way = seenAlong(tangents[i], tangents[nearest]) * nearness;
    row = {nearness, way.x, way.y, nearest < i ? nearness : -nearness,
           2 * squashed(cross(tangents[i], points[nearest] - points[i]), 3)};
    return row;
  });
}

}  // namespace

Stroke evenSamplesOf(const Stroke& stroke) {
  // The finest details that people draw are about 6 pixels long, and less only in a small stroke.
  const double spacing = std::clamp(std::sqrt(boundsOf(stroke).longSide()) / 7, 0.5, 3.0);
  return resampled(stroke, std::max(spacing, lengthOf(stroke) / kMostSamples));
}

std::vector<float> featuresOf(const Stroke& stroke, const Stroke& samples) {
  const size_t last = samples.size() - 1;
  const double spacing = last > 0 ? lengthOf(stroke) / static_cast<double>(last) : 1;
  const Bounds bounds = boundsOf(samples);
  const double size = std::max(1.0, bounds.longSide() / spacing);
  std::vector<Vec2> points = pointsOf(samples);
  for (Vec2& p : points) p = (p - bounds.center()) / spacing;
  std::vector<Vec2> tangents;
  for (size_t i = 0; i <= last; ++i)
    tangents.push_back(unit(points[std::min(i + 2, last)] - points[i - std::min<size_t>(i, 2)]));

  Table table(samples.size());
  const auto count = static_cast<double>(samples.size());
  const std::array whole{1.0, std::log((bounds.longSide() + 1) / 150) / 1.5, std::log(count / size) - 0.7};
  table.addColumns([&](size_t) { return whole; });
  table.addColumns([&](size_t i) {
    const Vec2 place = points[i] * (2 / size);
    const Vec2 spoke = seenAlong(tangents[i], place);
    const Vec2 twice = seenAlong({tangents[i].x, -tangents[i].y}, tangents[i]);
    const auto done = static_cast<double>(i);
    return std::array{tangents[i].x,
                      tangents[i].y,
                      twice.x * twice.x - twice.y * twice.y,
                      2 * twice.x * twice.y,
                      place.x,
                      place.y,
                      spoke.x,
                      spoke.y,
                      2 * done / count - 1,
                      12 / (6 + done),
                      12 / (5 + count - done)};
  });
  for (const Vec2 end : {points.front(), points.back()}) {
    table.addColumns([&](size_t i) {
      const Vec2 gap = seenAlong(tangents[i], end - points[i]);
      return std::array{squashed(gap.x, 0.2 * size), squashed(gap.y, 0.08 * size),
                        2 - 2 * squashed(norm(gap), 0.1 * size)};
    });
  }
  for (const size_t reach : {1, 2, 4, 8, 16, 40}) addTurning(table, points, reach);
  addPace(table, samples);
  addDeviceSteps(table, stroke, spacing);
  addOtherPasses(table, points, tangents);
  return table.take();
}

}  // namespace inkcad
