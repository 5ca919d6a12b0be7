#include <gtest/gtest.h>

#include "core/cut/loose_ends.h"
#include "core/cut/report.h"
#include "core/geometry/curves.h"
#include "core/geometry/offset.h"
#include "tests/core/cutting.h"
#include "tests/support/printing.h"

namespace inkcad::testing {
namespace {

std::string wordsOn(const Shapes& shapes, bool trueSize = true) {
  std::string words;
  for (const Finding& finding : CutReport({.sketch = sketchOf(shapes), .trueSize = trueSize}).findings()) {
    if (!finding.words.starts_with("Curves not fully sized")) words += finding.words + ". ";
  }
  return words;
}

TEST(CutReport, CountsPartsAndSaysHowTheyMeet) {
  const Shapes plate = box({0, 0}, {80, 40}) + circle({20, 20}, 5);
  const std::string closed = "Every path is closed, and none cross. ";
  EXPECT_EQ(wordsOn(plate), "Parts: 1. " + closed);
  EXPECT_EQ(wordsOn(plate + circle({20, 20}, 2) + circle({90, 20}, 3)), "Parts: 3. " + closed);
  EXPECT_EQ(wordsOn(plate + polyline({{40, 0}, {40, 40}})),
            "Parts: 2. " + closed + "Edges between parts, cut on the line: 1. ");
  EXPECT_EQ(wordsOn(plate + circle({83, 20}, 3)), "Parts: 2. " + closed + "Points where parts touch: 1. ");
  EXPECT_EQ(wordsOn(polyline({{0, 0}, {9, 0}}), false),
            "Parts: 0. Open ends: 2. No length has been given, so the size is only as drawn. ");
}

TEST(CutReport, SaysThatAKerfIsNotAppliedToOpenPaths) {
  const auto says = [](const Shapes& shapes, double kerf) {
    CutReport report({.sketch = sketchOf(shapes), .trueSize = true});
    report.setOptions({.kerf = kerf});
    EXPECT_TRUE(report.job());
    for (const Finding& finding : report.findings()) {
      if (finding.words.starts_with("Open paths")) return finding.words;
    }
    return std::string();
  };
  const std::string one = "Open paths, cut on the line with no kerf applied: 1";
  const Shapes plate = box({0, 0}, {80, 40});
  const Shapes slit = polyline({{10, 10}, {30, 10}, {30, 20}});
  EXPECT_EQ(says(polyline({{0, 0.05}, {0, 40}, {80, 40}, {80, 0}, {0, 0}}), 0.2), one);
  EXPECT_EQ(says(plate + slit, 0.2), one);
  EXPECT_EQ(says(plate + slit, 0), "");
  EXPECT_EQ(says(plate + polyline({{40, 0}, {40, 40}}), 0.2), "") << "a divider has its own finding";
}

TEST(LooseEnds, OnlyATieToSolidGeometryClosesAnEnd) {
  using enum Part;
  Sketch sketch = sketchOf(polyline({{0, 0}, {10, 0}, {10, 10}}) + polyline({{5, 0}, {5, 10}}) +
                           polyline({{20, 0}, {20, 5}}));
  const Id guide = sketch.add(Primitive{Line{{0, 10}, {10, 10}}, true});
  for (const auto& [a, b] : std::initializer_list<std::pair<Ref, Ref>>{{{1, Start}, {}},
                                                                       {{1, End}, {2, Start}},
                                                                       {{2, End}, {guide, End}},
                                                                       {{3, Start}, {1}},
                                                                       {{guide}, {3, End}},
                                                                       {{4, Start}, {1}}})
    sketch.add(Constraint{ConstraintType::Coincident, {a, b}});
  EXPECT_TRUE(looseEnds(sketch) == (std::vector<Ref>{{1, Start}, {2, End}, {3, End}, {4, Start}, {4, End}}));
  EXPECT_EQ(faultsOf(sketch).openEnds.size(), 5);
}

TEST(Offset, GoesToEitherSideAndPassesOverWhatIsTooSmallForIt) {
  const Shapes chamfered = polygon({{0, 0}, {19.9, 0}, {20, 0.1}, {20, 10}, {0, 10}});
  EXPECT_NEAR(signedArea(offsetLoop(chamfered, 2).path), 16 * 6, 1e-9);
  EXPECT_NEAR(signedArea(offsetLoop(box({0, 0}, {20, 10}), -2).path), 200 + 120 + 4 * kPi, 1e-9);
  EXPECT_TRUE(offsetLoop(chamfered, 5.1).tooNarrow);
  for (const double height : {1e-5, 2e-5, 3e-5}) {
    const Shapes bow{Arc{{0, 0}, {21, 3}, height}, Arc{{21, 3}, {0, 0}, 6}};
    EXPECT_EQ(offsetLoop(bow, 0.1).path.size(), 2) << "a nearly straight arc must meet its neighbour";
  }
}

TEST(Offset, EntersASlitOfJustItsWidthAndNoNarrowerOneButAnyWedge) {
  const auto notched = [](double mouth, double floor, double depth) {
    return offsetLoop(polygon({{-9, 0},
                               {-mouth / 2, 0},
                               {-floor / 2, depth},
                               {floor / 2, depth},
                               {mouth / 2, 0},
                               {9, 0},
                               {9, 30},
                               {-9, 30}}),
                      -0.5);
  };
  EXPECT_FALSE(notched(1, 1, 20).tooNarrow);
  EXPECT_TRUE(notched(0.9, 0.9, 20).tooNarrow);
  EXPECT_TRUE(notched(0.9, 0.9, 1).tooNarrow);
  EXPECT_FALSE(notched(2, 0.01, 20).tooNarrow);
}

}  // namespace
}  // namespace inkcad::testing
