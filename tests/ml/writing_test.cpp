#include <gtest/gtest.h>

#include "core/formats/document_json.h"
#include "ml/writing/live_ink.h"
#include "ml/writing/read_page.h"
#include "ml/writing/size_text.h"
#include "tests/support/lettering.h"
#include "tests/support/pen.h"
#include "tests/support/printing.h"

namespace inkcad::testing {
namespace {

std::vector<Stroke> plate() { return {strokeThrough(rectangle({350, 300}, 480, 300), Closure::Closed)}; }
std::vector<Stroke> width(std::u32string_view text) { return lettered(text, {350, 476}); }
std::vector<Stroke> height(std::u32string_view text) { return lettered(text, {628, 300}); }

Drawing read(std::initializer_list<std::vector<Stroke>> groups, const SizingOptions& options = {}) {
  return readPage(shippedNetworks(), {inTurn(groups)}, options);
}

void expectSize(const Drawing& drawing, Vec2 size) {
  EXPECT_LT(distance(drawing.sketch.bounds().size(), size), 1e-6) << toSketchLine({drawing});
}

auto looseInk(const Drawing& drawing) {
  return std::ranges::count_if(drawing.ink.all(),
                               [](const KeptStroke& stroke) { return stroke.primitives.empty(); });
}

std::vector<std::string> doubted(const Drawing& drawing) {
  std::vector<std::string> texts;
  for (const Writing& writing : drawing.writing.all()) {
    if (!writing.doubt.empty()) texts.push_back(writing.text);
  }
  return texts;
}

TEST(SizeText, ReadsTheWaysThatSizesAreWritten) {
  using enum SizeKind;
  const std::vector<std::pair<std::u32string, SizeText>> cases{
      {U"120", {Plain, 120}},           {U"12,5", {Plain, 12.5}},       {U".5IN", {Plain, 0.5, 25.4}},
      {U"1 1/2\"", {Plain, 1.5, 25.4}}, {U"1-1/2", {Plain, 1.5}},       {U"11/16", {Plain, 11.0 / 16}},
      {U"3 CM", {Plain, 3, 10}},        {U"2M", {Plain, 2, 1000}},      {U"R8", {Radius, 8}},
      {U"4XØ5MM", {Diameter, 5, 1, 4}}, {U"4-Ø5", {Diameter, 5, 0, 4}}, {U"R3 (2X)", {Radius, 3, 0, 2}},
      {U"5Ø THRU", {Diameter, 5}},      {U"45°", {Angle, 45}},          {U"1,200", {Plain, 1.2, 0, 1, true}}};
  for (const auto& [text, size] : cases) EXPECT_EQ(parseSizeText(text), size) << spelt(text);
}

TEST(SizeText, RefusesWhatIsNoSize) {
  for (const auto* text :
       {U"", U"0", U"012", U"R", U"12.", U"1.2.3", U"3MM PLY", U"120X80", U"M4", U"3/0", U"1 2", U"R8°"}) {
    EXPECT_FALSE(parseSizeText(text)) << spelt(text);
  }
}

TEST(WrittenSizes, BareNumbersGiveTheExactPartAndTheirInkGoes) {
  const Drawing drawing = read({plate(), width(U"120"), height(U"80.5")});
  expectSize(drawing, {120, 80.5});
  EXPECT_EQ(drawing.sketch.primitiveCount(), 4);
  EXPECT_EQ(looseInk(drawing), 0);
  EXPECT_TRUE(drawing.trueSize);
  EXPECT_EQ(doubted(drawing), std::vector<std::string>{});
}

TEST(WrittenSizes, MarksMayComeBeforeOrAfterATurnedNumber) {
  const Drawing drawing =
      read({plate(), dimensionLine({110, 490}, {590, 490}), lettered(U"96", {350, 514}),
            lettered(U"57", {46, 300}, 24, kPi / 2), dimensionLine({70, 150}, {70, 450})});
  expectSize(drawing, {96, 57});
  EXPECT_EQ(drawing.sketch.primitiveCount(), 4);
}

TEST(WrittenSizes, ACountSizesEveryHole) {
  const Drawing drawing = read({plate(),
                                {strokeAround({200, 300}, 24)},
                                {strokeAround({340, 340}, 31)},
                                {strokeAround({500, 280}, 27)},
                                width(U"120"),
                                lettered(U"3×Ø13", {215, 250})});
  std::vector<double> radii;
  for (const Primitive& primitive : drawing.sketch.primitives()) {
    if (isRound(primitive.shape)) radii.push_back(std::round(1e6 * circleOf(primitive.shape).radius) / 1e6);
  }
  EXPECT_EQ(radii, std::vector(3, 6.5)) << drawing.sketch;
}

TEST(WrittenSizes, AWordStaysInk) {
  const Drawing drawing = read({plate(), lettered(U"TOP", {350, 560}), height(U"80")});
  EXPECT_EQ(drawing.sketch.primitiveCount(), 4);
  EXPECT_EQ(looseInk(drawing), 5);
  EXPECT_FALSE(drawing.writing.all().front().value);
}

TEST(WrittenSizes, AsDrawnTheyAreOnlyListed) {
  const Drawing drawing = read({plate(), width(U"120")}, {.asDrawn = true});
  EXPECT_NEAR(drawing.sketch.bounds().size().x, 480, 8);
  ASSERT_EQ(drawing.writing.size(), 1);
  EXPECT_EQ(drawing.writing.all().front().value, 120);
  EXPECT_LT(distance(drawing.writing.all().front().at, {350, 476}), 1);
}

TEST(WrittenSizes, OneFarOutOfProportionIsAppliedButDoubted) {
  const Drawing drawing = read(
      {plate(), {strokeAround({300, 300}, 60)}, width(U"120"), height(U"750"), lettered(U"Ø30", {385, 365})});
  expectSize(drawing, {120, 750});
  EXPECT_EQ(std::ranges::count(doubted(drawing), "750"), 1);
}

TEST(WrittenSizes, AnAngleWithNoCornerStaysInkWithTheReason) {
  const Drawing drawing = read({{strokeAround({300, 300}, 200)}, lettered(U"45°", {490, 480})});
  EXPECT_EQ(doubted(drawing), std::vector<std::string>{"45°"});
  EXPECT_EQ(looseInk(drawing), 5);
  EXPECT_FALSE(drawing.trueSize);
}

/// Strokes in screen pixels, on a view that follows the drawing's scale.
class LiveWriting : public ::testing::Test {
 protected:
  void draw(const std::vector<Stroke>& strokes) {
    for (Stroke stroke : inTurn({strokes})) {
      for (InkSample& sample : stroke) sample.timeMs += clockMs;
      drawing = addPenStroke(shippedNetworks(), drawing, {scaled(stroke, drawing.scale), drawing.scale});
    }
    clockMs += inTurn({strokes}).back().back().timeMs + 900;
  }

  size_t pause() {
    if (!hasUnfinishedWriting(drawing)) return 0;
    EndedWriting ended = withWritingEnded(shippedNetworks(), drawing, Unit::Millimetre);
    drawing = std::move(ended.drawing);
    return ended.steps;
  }

  Drawing drawing;
  double clockMs = 0;
};

TEST_F(LiveWriting, ASizeShowsAsItIsReadAndWaitsForTheEnd) {
  draw(plate());
  const Sketch drawn = drawing.sketch;
  draw(width(U"120"));
  EXPECT_EQ(drawing.sketch, drawn);
  ASSERT_EQ(drawing.writing.size(), 1);
  EXPECT_EQ(drawing.writing.all().front().text, "120");
  EXPECT_EQ(pause(), 3);
  EXPECT_NEAR(drawing.sketch.bounds().size().x, 120, 1e-6);
}

TEST_F(LiveWriting, OneMoreDigitRevisesTheSizeAndLeavesNoTrace) {
  draw(plate());
  draw({strokeAround({300, 300}, 60)});
  draw(width(U"120"));
  pause();
  const Drawing start = drawing;
  const std::vector<Stroke> digits = height(U"80");
  draw(digits);
  pause();
  const Sketch atOnce = drawing.sketch;

  drawing = start;
  draw({digits[0]});
  pause();
  expectSize(drawing, {120, 8});
  draw({digits[1]});
  EXPECT_EQ(pause(), 2);
  expectSize(drawing, {120, 80});
  EXPECT_LT(shapeGap(drawing.sketch.shape(5), atOnce.shape(5)), 1e-6);
  EXPECT_EQ(drawing.writing.size(), 2);
}

TEST_F(LiveWriting, ADimensionLineIsAnEdgeUntilItsNumberComes) {
  draw(plate());
  const Sketch drawn = drawing.sketch;
  draw(dimensionLine({110, 490}, {590, 490}));
  EXPECT_GT(drawing.sketch.primitiveCount(), 4);
  draw(lettered(U"96", {350, 514}));
  EXPECT_EQ(drawing.sketch, drawn);
}

TEST_F(LiveWriting, MarksAfterAPauseAreTakenIn) {
  draw(plate());
  draw(lettered(U"96", {350, 514}));
  pause();
  draw(dimensionLine({110, 490}, {590, 490}));
  pause();
  EXPECT_EQ(drawing.sketch.primitiveCount(), 4);
  EXPECT_NEAR(drawing.sketch.bounds().size().x, 96, 1e-6);
  EXPECT_EQ(looseInk(drawing), 0);
}

TEST_F(LiveWriting, SmallHolesAreStillGeometry) {
  draw(plate());
  draw(width(U"120"));
  pause();
  for (const double x : {170, 290, 410, 530}) {
    draw({strokeAround({x, 400}, 11)});
    pause();
  }
  EXPECT_EQ(drawing.sketch.primitiveCount(), 8);
}

}  // namespace
}  // namespace inkcad::testing
