#include "tests/support/lettering.h"

#include <map>
#include <utility>

#include "core/geometry/shape.h"
#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

/// In tenths of a digit's height. A stroke is smooth runs, with a corner between one and the next.
using Run = std::vector<Vec2>;
using Glyph = std::vector<std::vector<Run>>;

const Glyph& glyphOf(char32_t character) {
  static const Run kOval{{3, 10}, {0.5, 7.5}, {0.3, 2.5}, {3, 0}, {5.6, 2.6}, {5.5, 7.6}, {2.8, 10}};
  static const Run kRing{{4, 9}, {0.3, 7}, {0.5, 2.6}, {4, 1}, {7.4, 3}, {7.2, 7.3}, {3.6, 9}};
  static const Run kStem{{0.3, 10}, {0, 0}};
  static const Run kBowl{{0.3, 10}, {4.5, 9.6}, {5.4, 7}, {3.6, 5.2}, {0.4, 4.8}};
  static const std::map<char32_t, Glyph> kGlyphs{
      {U'0', {{kOval}}},
      {U'1', {{{{1, 10}, {0.6, 0}}}}},
      {U'2', {{{{0.4, 8}, {3, 10}, {5.4, 7.6}, {3.4, 3.6}, {0, 0}}, {{0, 0}, {6, 0.2}}}}},
      {U'3', {{{{0.5, 9}, {3, 10}, {5, 7.8}, {2, 5.4}}, {{2, 5.4}, {5.4, 3.4}, {3.6, 0.2}, {0, 1}}}}},
      {U'4', {{{{2, 10}, {0, 3.6}}, {{0, 3.6}, {6.4, 3.8}}}, {{{5, 9}, {4.6, 0}}}}},
      {U'5',
       {{{{1.2, 10}, {0.8, 5.6}}, {{0.8, 5.6}, {4, 6}, {5.6, 3}, {3.4, 0.1}, {0, 1}}},
        {{{1.2, 10}, {5.8, 10}}}}},
      {U'6', {{{{4.6, 10}, {1, 6.6}, {0.3, 2}, {3, 0}, {5.5, 2.6}, {3.4, 5.2}, {0.5, 3.4}}}}},
      {U'7', {{{{0, 9.8}, {6, 10}}, {{6, 10}, {2, 0}}}}},
      {U'8',
       {{{{5, 8.6}, {2.8, 10}, {0.8, 8}, {3, 5.2}, {5.4, 2.2}, {2.8, 0}, {0.4, 2.2}, {3, 5.3}, {5.2, 8.4}}}}},
      {U'9', {{{{5.2, 8.8}, {2.6, 10}, {0.2, 7.6}, {2.4, 5.2}, {5.2, 8}}, {{5.2, 8}, {4.4, 0}}}}},
      {U'R', {{kStem}, {kBowl, {{0.4, 4.8}, {6, 0}}}}},
      {U'P', {{kStem}, {kBowl}}},
      {U'T', {{{{0, 10}, {7, 10.2}}}, {{{3.6, 10}, {3.4, 0}}}}},
      {U'O', {{kRing}}},
      {U'Ø', {{kRing}, {{{7, 11}, {0.8, -1}}}}},
      {U'×', {{{{0, 7}, {4.6, 1.6}}}, {{{4.8, 7}, {0, 1.6}}}}},
      {U'°', {{{{1.4, 11}, {0, 9.6}, {1.4, 8.2}, {2.8, 9.6}, {1.3, 11}}}}},
      {U'.', {{{{0, 0.6}, {0.4, 0.2}}}}}};
  return kGlyphs.at(character);
}

}  // namespace

std::vector<Stroke> lettered(std::u32string_view text, Vec2 centre, double height, double direction) {
  constexpr double kPixelsPerMs = 0.12;
  constexpr int kSteps = 20;
  std::vector<Stroke> ink;
  double cursor = 0;
  for (const char32_t character : text) {
    for (const std::vector<Run>& runs : glyphOf(character)) {
      Stroke& stroke = ink.emplace_back();
      for (const Run& run : runs) {
        const Shape curve = run.size() == 2 ? Shape{Line{run[0], run[1]}} : Shape{Spline(run)};
        for (int i = 0; i <= kSteps; ++i)
          stroke.push_back({(pointAt(curve, 1.0 * i / kSteps) + Vec2{cursor, 0}) * (height / 10)});
      }
    }
    cursor = boundsOf(ink).max.x * 10 / height + 2.4;
  }
  const Vec2 middle = boundsOf(ink).center();
  for (Stroke& stroke : ink) {
    for (size_t i = 1; i < stroke.size(); ++i)
      stroke[i].timeMs = stroke[i - 1].timeMs + distance(stroke[i - 1].at, stroke[i].at) / kPixelsPerMs;
    for (InkSample& sample : stroke) sample.at = centre + rotated(sample.at - middle, direction);
  }
  return ink;
}

std::vector<Stroke> dimensionLine(Vec2 from, Vec2 to) {
  const auto chevron = [](Vec2 tip, Vec2 tail) {
    const Vec2 back = unit(tail - tip) * 14;
    return strokeThrough({{tip + rotated(back, 0.5)}, {tip}, {tip + rotated(back, -0.5)}});
  };
  return {strokeThrough({{from}, {to}}), chevron(from, to), chevron(to, from)};
}

std::vector<Stroke> inTurn(std::initializer_list<std::vector<Stroke>> groups) {
  std::vector<Stroke> all;
  for (const std::vector<Stroke>& group : groups) {
    double pause = 900;
    for (Stroke stroke : group) {
      const double shift =
          (all.empty() ? 0 : all.back().back().timeMs + std::exchange(pause, 200)) - stroke.front().timeMs;
      for (InkSample& sample : stroke) sample.timeMs += shift;
      all.push_back(std::move(stroke));
    }
  }
  return all;
}

}  // namespace inkcad::testing
