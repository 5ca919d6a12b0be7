#include "ml/training/hand/survey.h"

#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "core/formats/ink_json.h"
#include "core/formats/json_file.h"
#include "core/ink/fit.h"
#include "ml/training/generator/families.h"
#include "ml/training/hand/hand.h"

namespace inkcad {
namespace {

constexpr double kSmallestStroke = 60;  // Pixels; in less, the pixel grid is most of what is measured.
constexpr double kSamplesAcross = 100;

using Survey = std::map<std::string, std::vector<double>>;

/// Douglas-Peucker: no network is involved, so the survey cannot flatter one.
void findCorners(const std::vector<Vec2>& points, size_t from, size_t to, double tolerance,
                 std::vector<size_t>& corners) {
  const auto offChord = [&](size_t i) { return distanceTo(Line{points[from], points[to]}, points[i]); };
  const size_t farthest = std::ranges::max(std::views::iota(from, to), {}, offChord);
  if (offChord(farthest) > tolerance) {
    findCorners(points, from, farthest, tolerance, corners);
    findCorners(points, farthest, to, tolerance, corners);
  } else {
    corners.push_back(to);
  }
}

/// The size of sine waves `first` to `last` in a side, as a percentage of its length.
double wavesIn(std::span<const Vec2> side, int first, int last) {
  const Vec2 chord = side.back() - side.front();
  const auto count = static_cast<double>(side.size() - 1);
  double energy = 0;
  for (int wave = first; wave <= last; ++wave) {
    double sum = 0;
    for (size_t i = 0; i < side.size(); ++i) {
      sum += cross(chord, side[i] - side.front()) * std::sin(wave * kPi * static_cast<double>(i) / count);
    }
    energy += std::pow(2 * sum / count / dot(chord, chord), 2);
  }
  return 100 * std::sqrt(energy);
}

void surveySides(const Stroke& raw, Survey& survey) {
  const double size = boundsOf(raw).longSide();
  const Stroke stroke = resampled(raw, size / kSamplesAcross);
  const std::vector<Vec2> points = pointsOf(stroke);
  std::vector<size_t> corners{0};
  findCorners(points, 0, points.size() - 1, 0.09 * size, corners);
  const auto sideAfter = [&](size_t k, size_t trim) {
    const size_t count = corners[k + 1] - corners[k];
    return std::span(points).subspan(corners[k] + count / trim, count + 1 - 2 * (count / trim));
  };
  const auto isLong = [&](size_t k) { return corners[k + 1] - corners[k] >= 30; };
  for (size_t k = 0; k + 1 < corners.size(); ++k) {
    if (!isLong(k)) continue;
    survey["Side: bow, % of length"].push_back(wavesIn(sideAfter(k, 12), 1, 1));
    survey["Side: waves 2-3, % of length"].push_back(wavesIn(sideAfter(k, 12), 2, 3));
    survey["Side: waves 4-7, % of length"].push_back(wavesIn(sideAfter(k, 12), 4, 7));
    survey["Side: waves 8-16, % of length"].push_back(wavesIn(sideAfter(k, 12), 8, 16));
    if (k == 0 || !isLong(k - 1)) continue;
    const size_t at = corners[k];
    const auto turnOver = [&](size_t reach) {
      return std::abs(angleBetween(points[at] - points[at - reach], points[at + reach] - points[at]));
    };
    const auto pace = [&](size_t i) { return std::max(1.0, stroke[i + 2].timeMs - stroke[i - 2].timeMs); };
    survey["Corner: % of its turn made within 3% of the size"].push_back(100 * turnOver(3) / turnOver(20));
    survey["Corner: times slower than the side"].push_back(pace(at) / pace((at + corners[k + 1]) / 2));
  }
  const size_t last = points.size() - 1;
  for (const bool atEnd : {false, true}) {
    const auto point = [&](size_t i) { return points[atEnd ? last - i : i]; };
    const double kink = angleBetween(point(2) - point(0), point(16) - point(6));
    survey[atEnd ? "Pen-up: hook, degrees" : "Pen-down: hook, degrees"].push_back(degrees(std::abs(kink)));
  }
  const double gap = distance(points.front(), points.back()) / size;
  if (corners.size() > 3 && gap < 0.3) survey["Loop: ends apart, % of size"].push_back(100 * gap);
}

void surveyCircle(const Stroke& raw, Survey& survey) {
  const std::vector<Vec2> points = pointsOf(resampled(raw, boundsOf(raw).longSide() / kSamplesAcross));
  const Shape fit = fitShape(Kind::Circle, points);
  if (!isRound(fit) || fitError(fit, points) > 0.2 * circleOf(fit).radius) return;
  const Circle circle = circleOf(fit);
  double swept = 0;
  std::array<Vec2, 9> harmonics{};
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 spoke = points[i] - circle.center;
    const double step = angleBetween(points[i - 1] - circle.center, spoke);
    swept += step;
    for (size_t k = 2; k < harmonics.size() && std::abs(swept) < kTau; ++k) {
      harmonics[k] += heading(static_cast<double>(k) * angleOf(spoke)) *
                      (100 * (norm(spoke) / circle.radius - 1) * step / kPi);
    }
  }
  if (std::abs(swept) < radians(300) || std::abs(swept) > radians(540)) return;
  const double spiral = distance(points.front(), circle.center) - distance(points.back(), circle.center);
  survey["Circle: oval, % of radius"].push_back(norm(harmonics[2]));
  survey["Circle: three lobes, % of radius"].push_back(norm(harmonics[3]));
  survey["Circle: four lobes, % of radius"].push_back(norm(harmonics[4]));
  survey["Circle: seven lobes, % of radius"].push_back(norm(harmonics[7]));
  survey["Circle: degrees swept"].push_back(degrees(std::abs(swept)));
  survey["Circle: ends' radii apart, % of radius"].push_back(100 * std::abs(spiral) / circle.radius);
}

void surveyDrawing(const std::vector<Stroke>& strokes, bool round, Survey& survey) {
  for (const Stroke& stroke : strokes) {
    if (boundsOf(stroke).longSide() < kSmallestStroke) continue;
    (round ? surveyCircle : surveySides)(stroke, survey);
    survey["Stroke: samples per size travelled"].push_back(static_cast<double>(stroke.size()) *
                                                           boundsOf(stroke).longSide() / lengthOf(stroke));
  }
}

Survey surveyReal(const std::filesystem::path& file) {
  const std::set<std::string> straight{
      "line", "square", "triangle", "picture frame", "envelope", "door",     "house",      "zigzag",
      "tent", "ladder", "diamond",  "table",         "laptop",   "postcard", "television", "lightning"};
  const std::set<std::string> round{"circle",  "donut",    "wheel", "clock",
                                    "snowman", "lollipop", "pizza", "smiley face"};
  Survey survey;
  forEachJsonValue(file, JsonLayout::OnePerLine, [&](const nlohmann::json& value, const std::string&) {
    const std::string word = value.value("word", "");
    if (straight.contains(word) || round.contains(word)) {
      surveyDrawing(inkFromJson(value), round.contains(word), survey);
    }
  });
  return survey;
}

/// The real drawings were made against the clock, so they are set against the hastier half of the hands.
Survey surveySimulated() {
  Survey survey;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    const bool round = seed % 3 == 0;
    const Figure figure = round ? Figure{{Circle{{}, 0.5}}} : families::frame(random);
    const double size = random.uniform(120, 500);
    const Habits habits = randomHabits(random.uniform(0.5, 1), random);
    surveyDrawing(drawByHand(mapped(figure, [&](Vec2 p) { return p * size; }), habits, random).ink(), round,
                  survey);
  }
  return survey;
}

std::string percentiles(std::vector<double> values) {
  if (values.empty()) return "none";
  std::ranges::sort(values);
  const auto at = [&](size_t percent) { return values[values.size() * percent / 100]; };
  return std::format("{:.3g} / {:.3g} / {:.3g}", at(10), at(50), at(90));
}

}  // namespace

std::string compareWithRealHands(const std::filesystem::path& drawings) {
  Survey simulated = surveySimulated();
  std::string table =
      "| Habit (10th / 50th / 90th percentile) | Measured | Real | Simulated |\n|---|---|---|---|\n";
  for (const auto& [habit, values] : surveyReal(drawings)) {
    table += std::format("| {} | {} | {} | {} |\n", habit, values.size(), percentiles(values),
                         percentiles(simulated[habit]));
  }
  return table;
}

}  // namespace inkcad
