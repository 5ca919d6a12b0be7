#include "ml/training/primitives/real_strokes.h"

#include <nlohmann/json.hpp>

#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/ink/fit.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr double kSmallestStroke = 18;  // Pixels.

bool isOneOf(std::string_view word, Words words) { return std::ranges::count(words, word) > 0; }

/// The stroke as one round, if it goes once along one whose sweep is in this range of degrees.
std::optional<HandDrawing> asRound(const Stroke& stroke, double least, double most) {
  const std::vector<Vec2> points = pointsOf(resampled(stroke, 1));
  const Shape fit = fitShape(Kind::Arc, points);
  const auto* arc = std::get_if<Arc>(&fit);
  if (arc == nullptr || arc->sweep() < radians(least) || arc->sweep() > radians(most)) return {};
  const bool full = most >= 360;
  if (fitError(fit, points) > (full ? 0.1 : 0.06) * boundsOf(points).longSide() ||
      lengthOf(stroke) > (full ? 1.6 : 1.2) * lengthOf(fit))
    return {};
  return HandDrawing{.figure = {{full ? Shape{circleOf(fit)} : fit}},
                     .strokes = {{stroke, {{stroke.front().timeMs, 0}}}}};
}

/// The networks' reading, if it has only this kind once curls at its ends are dropped and bowed sides
/// straightened.
std::optional<HandDrawing> asOnly(Kind kind, const Networks& networks, const Stroke& stroke) {
  HandDrawing drawing{.strokes = {{stroke, {{stroke.front().timeMs - 1, kStray}}}}};
  auto& labels = drawing.strokes.front().labels;
  const double size = boundsOf(stroke).longSide();
  for (const Piece& piece : readStroke(networks, stroke)) {
    const auto* arc = std::get_if<Arc>(&piece.shape);
    const bool small = boundsOf(piece.shape).longSide() < 0.13 * size;
    const bool bowed = kind == Kind::Line && arc != nullptr && std::abs(arc->sweep()) < radians(70);
    if (kindOf(piece.shape) != kind && small) continue;
    if (kindOf(piece.shape) != kind && !bowed) return {};
    for (const Stroke& run : piece.ink) {
      labels.emplace_back(run.front().timeMs, static_cast<int>(drawing.figure.size()));
      labels.emplace_back(run.back().timeMs + 1e-4, kStray);
    }
    drawing.figure.push_back({bowed ? Line{arc->start, arc->end} : piece.shape});
  }
  if (drawing.figure.empty()) return {};
  // Only the ends of a stroke are stray; between two runs the earlier goes on.
  std::ranges::sort(labels);
  labels.erase(std::remove_if(labels.begin() + 1, labels.end() - 1,
                              [](const auto& label) { return label.second == kStray; }),
               labels.end() - 1);
  return drawing;
}

std::optional<HandDrawing> labelled(std::string_view word, const Stroke& stroke, double share,
                                    const Networks& networks) {
  if (isOneOf(word, {"circle", "donut", "wheel", "clock", "smiley face", "snowman", "lollipop"}) ||
      (word == "traffic light" && share < 0.4)) {
    if (auto circle = asRound(stroke, 325, 360)) return circle;
  }
  if (isOneOf(word, {"rainbow", "smiley face", "moon"}) && share > 0.3) {
    if (auto arc = asRound(stroke, 55, 270)) return arc;
  }
  if (word == "moon") return asOnly(Kind::Arc, networks, stroke);
  if (isOneOf(word, {"line", "triangle", "square", "hexagon", "octagon", "diamond", "star", "zigzag",
                     "stairs", "ladder", "tent", "envelope", "lightning", "picture frame", "table"}))
    return asOnly(Kind::Line, networks, stroke);
  return {};
}

}  // namespace

std::vector<HandDrawing> labelledRealStrokes(const std::filesystem::path& file,
                                             const std::filesystem::path& weights) {
  const Networks networks(weights);
  std::vector<HandDrawing> all;
  forEachJsonValue(file, JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
    std::vector<Stroke> strokes = inkFromJson(value);
    const double size = boundsOf(strokes).longSide();
    for (Stroke& stroke : strokes) {
      // Labels go by time, so no two samples may share one.
      for (size_t i = 1; i < stroke.size(); ++i)
        stroke[i].timeMs = std::max(stroke[i].timeMs, stroke[i - 1].timeMs + 0.1);
      const double own = boundsOf(stroke).longSide();
      if (own < kSmallestStroke) continue;
      if (auto drawing = labelled(readText(value, "word"), stroke, own / size, networks))
        all.push_back(std::move(*drawing));
    }
  });
  return all;
}

HandDrawing varied(HandDrawing drawing, Random& random) {
  const double turn =
      kPi / 2 * random.integer(0, 3) + (random.chance(0.4) ? random.angle() : random.normal(0.05));
  const Vec2 stretch = Vec2{random.sign(), random.logUniform(0.88, 1.14)} * random.logUniform(0.75, 1.4);
  for (LabelledStroke& stroke : drawing.strokes) {
    for (InkSample& sample : stroke.ink)
      sample.at = rotated({sample.at.x * stretch.x, sample.at.y * stretch.y}, turn);
  }
  return drawing;
}

}  // namespace inkcad
