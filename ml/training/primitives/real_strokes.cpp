#include "ml/training/primitives/real_strokes.h"

#include <future>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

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

/// The reading, if it has only this kind once curls at its ends are dropped and bowed sides straightened.
/// Without a kind, it is taken as it is.
std::optional<HandDrawing> asOnly(std::optional<Kind> kind, const std::vector<Piece>& pieces,
                                  const Stroke& stroke) {
  HandDrawing drawing{.strokes = {{stroke, {{stroke.front().timeMs - 1, kStray}}}}};
  auto& labels = drawing.strokes.front().labels;
  const double size = boundsOf(stroke).longSide();
  for (const Piece& piece : pieces) {
    const auto* arc = std::get_if<Arc>(&piece.shape);
    const bool small = boundsOf(piece.shape).longSide() < 0.13 * size;
    const bool bowed = kind == Kind::Line && arc != nullptr && std::abs(arc->sweep()) < radians(70);
    const bool other = kind && kindOf(piece.shape) != kind;
    if (other && small) continue;
    if (other && !bowed) return {};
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
  const std::vector<Piece> pieces = readStroke(networks, stroke);
  if (word == "moon") return asOnly(Kind::Arc, pieces, stroke);
  if (isOneOf(word, {"line", "triangle", "square", "hexagon", "octagon", "diamond", "star", "zigzag",
                     "stairs", "ladder", "tent", "envelope", "lightning", "picture frame", "table"}))
    return asOnly(Kind::Line, pieces, stroke);
  if (isOneOf(word,
              {"door", "house", "laptop", "postcard", "television", "fence", "bowtie", "microwave",
               "stop sign", "washing machine", "suitcase", "camera", "see saw", "sailboat", "pencil"})) {
    if (auto sides = asOnly(Kind::Line, pieces, stroke)) return sides;
  }
  // Without these, all real ink would be lines and circles, and a network would learn to expect nothing else.
  const bool plain = pieces.size() <= 6 && std::ranges::all_of(pieces, [&](const Piece& piece) {
                       const double size = boundsOf(piece.shape).longSide();
                       return size > 0.12 * boundsOf(stroke).longSide() &&
                              roughnessOf({&piece, 1}) < (hasEnds(piece.shape) ? 0.03 : 0.06) * size + 0.5;
                     });
  return plain ? asOnly({}, pieces, stroke) : std::nullopt;
}

std::vector<HandDrawing> labelledStrokesOf(const nlohmann::json& drawing, const Networks& networks) {
  std::vector<HandDrawing> all;
  std::vector<Stroke> strokes = inkFromJson(drawing);
  const double size = boundsOf(strokes).longSide();
  for (Stroke& stroke : strokes) {
    // Labels go by time, so no two samples may share one.
    for (size_t i = 1; i < stroke.size(); ++i)
      stroke[i].timeMs = std::max(stroke[i].timeMs, stroke[i - 1].timeMs + 0.1);
    const double own = boundsOf(stroke).longSide();
    if (own < kSmallestStroke) continue;
    if (auto one = labelled(readText(drawing, "word"), stroke, own / size, networks))
      all.push_back(std::move(*one));
  }
  return all;
}

/// Nothing if the ink is too short to measure, or doubles back.
std::optional<RealSide> sideOf(const Stroke& ink) {
  constexpr double kShortestSide = 30;  // Pixels.
  if (ink.size() < 2) return {};
  const Vec2 chord = ink.back().at - ink.front().at;
  if (norm(chord) < kShortestSide || lengthOf(ink) > 1.15 * norm(chord)) return {};
  const Stroke even = resampled(ink, lengthOf(ink) / (RealSide::kSteps - 0.5));
  RealSide side{.length = norm(chord)};
  for (size_t i = 0; i < even.size(); ++i) {
    const size_t next = std::max<size_t>(i, 1);
    side.aside.at(i) = static_cast<float>(cross(chord, even[i].at - ink.front().at) / dot(chord, chord));
    side.slowness.at(i) = static_cast<float>(std::log(even[next].timeMs - even[next - 1].timeMs + 0.05));
  }
  auto sorted = side.slowness;
  std::ranges::sort(sorted);
  for (float& slowness : side.slowness)
    slowness = std::clamp(slowness - sorted[sorted.size() / 3], -1.0F, 4.0F);
  return side;
}

void reverse(LabelledStroke& stroke) {
  std::ranges::reverse(stroke.ink);
  for (InkSample& sample : stroke.ink) sample.timeMs = -sample.timeMs;
  double from = stroke.ink.front().timeMs - 1;
  std::ranges::reverse(stroke.labels);
  for (auto& [time, label] : stroke.labels) from = -std::exchange(time, from);
}

}  // namespace

std::vector<HandDrawing> labelledRealStrokes(const std::filesystem::path& file,
                                             const std::filesystem::path& weights) {
  const Networks networks(weights);
  std::vector<nlohmann::json> drawings;
  forEachJsonValue(file, JsonLayout::OnePerLine,
                   [&](const nlohmann::json& value, const std::string&) { drawings.push_back(value); });
  std::vector<std::vector<HandDrawing>> each(drawings.size());
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (size_t first = 0; first < workers.size(); ++first) {
    workers[first] = std::async(std::launch::async, [&, first] {
      for (size_t i = first; i < drawings.size(); i += workers.size())
        each[i] = labelledStrokesOf(drawings[i], networks);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
  std::vector<HandDrawing> all;
  std::ranges::move(each | std::views::join, std::back_inserter(all));
  return all;
}

std::vector<RealSide> sidesOf(const std::vector<HandDrawing>& strokes) {
  std::vector<RealSide> sides;
  for (const HandDrawing& drawing : strokes) {
    const LabelledStroke& stroke = drawing.strokes.front();
    const Stroke fine = resampled(stroke.ink, 1);
    for (int label = 0; label < std::ssize(drawing.figure); ++label) {
      if (!isLine(drawing.figure[label].shape)) continue;
      Stroke ink;
      std::ranges::copy_if(fine, std::back_inserter(ink), [&](const InkSample& sample) {
        return stroke.primitiveAt(sample.timeMs) == label;
      });
      if (const auto side = sideOf(ink)) sides.push_back(*side);
    }
  }
  std::ranges::stable_sort(sides, {}, &RealSide::length);
  return sides;
}

HandDrawing varied(HandDrawing drawing, Random& random) {
  const double turn =
      kPi / 2 * random.integer(0, 3) + (random.chance(0.4) ? random.angle() : random.normal(0.05));
  const double scale = random.logUniform(0.6, 1.6);
  const Vec2 stretch = Vec2{random.sign(), random.logUniform(0.88, 1.14)} * scale;
  const double pace = random.logUniform(0.6, 2);
  const bool wholePixels = scale < 0.8 && random.chance(0.5);
  for (LabelledStroke& stroke : drawing.strokes) {
    for (InkSample& sample : stroke.ink) {
      const Vec2 at = rotated({sample.at.x * stretch.x, sample.at.y * stretch.y}, turn);
      sample = {wholePixels ? Vec2{std::round(at.x), std::round(at.y)} : at, sample.timeMs * pace};
    }
    for (auto& [time, label] : stroke.labels) time *= pace;
    if (random.chance(0.25)) reverse(stroke);
  }
  // Only the kinds and sizes of its shapes are used.
  drawing.figure = mapped(std::move(drawing.figure), [&](Vec2 p) { return p * scale; });
  return drawing;
}

}  // namespace inkcad
