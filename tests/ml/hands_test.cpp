#include <gtest/gtest.h>

#include "ml/recognise/recogniser.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"

namespace inkcad::testing {
namespace {

Sketch read(const Stroke& stroke) { return recognise(shippedNetworks(), {stroke}).sketch; }

std::array<size_t, 3> countsOf(const Sketch& sketch) {
  return {countOf(sketch, Kind::Line), countOf(sketch, Kind::Arc), countOf(sketch, Kind::Circle)};
}

Stroke tracing(int steps, const std::function<Vec2(double)>& path) {
  Stroke stroke;
  for (int i = 0; i <= steps; ++i) stroke.push_back({path(1.0 * i / steps) + Vec2{300, 300}, 12.0 * i});
  return stroke;
}

TEST(HastyHands, ALumpySmallLoopIsACircle) {
  for (const double phase : {0.0, 1.0, 2.0, 3.0}) {
    const Stroke knob = tracing(30, [&](double t) {
      return heading(6.6 * t) * 16 * (1 + 0.16 * std::cos(13.2 * t + phase) + 0.07 * std::cos(19.8 * t));
    });
    EXPECT_EQ(countsOf(read(knob)), (std::array<size_t, 3>{0, 0, 1})) << phase;
  }
}

TEST(HastyHands, ASecondLapIsTheSameCircle) {
  EXPECT_EQ(countsOf(read(tracing(120, [](double t) { return heading(11.5 * t) * (120 - 22 * t); }))),
            (std::array<size_t, 3>{0, 0, 1}));
}

TEST(HastyHands, AnArcWithFlatStretchesIsOneArc) {
  const Stroke arch = tracing(
      60, [](double t) { return heading(kPi * t) * 150 * (1 - 0.025 * std::abs(std::sin(4.3 * kPi * t))); });
  EXPECT_EQ(countsOf(read(arch)), (std::array<size_t, 3>{0, 1, 0}));
}

TEST(HastyHands, ACurlAtTheEndOfALineIsNoArc) {
  const Stroke flicked = tracing(50, [](double t) {
    return t < 0.85 ? Vec2{200 * t, 4 * std::sin(9 * t)}
                    : Vec2{170, 10} + heading(18 * (t - 0.85) - kPi / 2) * 6;
  });
  EXPECT_EQ(countsOf(read(flicked)), (std::array<size_t, 3>{1, 0, 0}));
}

TEST(CarefulHands, ASmallNotchInALargeOutlineIsFound) {
  const Sketch sketch = read(strokeThrough({{{20, 20}},
                                            {{400, 20}},
                                            {{400, 38}},
                                            {{428, 38}},
                                            {{428, 20}},
                                            {{1000, 20}},
                                            {{1000, 700}},
                                            {{20, 700}}},
                                           Closure::Closed));
  EXPECT_EQ(countsOf(sketch), (std::array<size_t, 3>{8, 0, 0})) << sketch;
}

TEST(AnyHand, SampleRateDirectionAndStartingPointChangeNothing) {
  Outline plate = rectangle({400, 300}, 420, 280);
  for (Corner& corner : plate) corner.fillet = 55;
  const std::array outlines{
      plate, regularPolygon({400, 300}, 160, 6, 0),
      Outline{{{100, 100}}, {{500, 100}}, {{500, 220}}, {{230, 220}, 60}, {{230, 480}}, {{100, 480}}}};
  check([&] {
    const Stroke stroke = strokeThrough(outlines.at(static_cast<size_t>(anyNumber(0, 3))), Closure::Closed);
    Stroke other = stroke;
    std::ranges::rotate(other, other.begin() + static_cast<std::ptrdiff_t>(
                                                   anyNumber(0, 1) * static_cast<double>(other.size())));
    other.push_back(other.front());
    if (anyNumber(0, 1) < 0.5) std::ranges::reverse(other);
    for (size_t i = 0; i < other.size(); ++i) other[i].timeMs = 10.0 * static_cast<double>(i);
    const Sketch a = read(stroke);
    const Sketch b = read(resampled(other, anyNumber(1, 7)));
    RC_ASSERT(countsOf(a) == countsOf(b));
    for (const Primitive& primitive : a.primitives()) {
      RC_ASSERT(std::ranges::any_of(
          b.primitives(), [&](const Primitive& twin) { return shapeGap(primitive.shape, twin.shape) < 22; }));
    }
  });
}

}  // namespace
}  // namespace inkcad::testing
