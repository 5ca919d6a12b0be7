#include "ml/strokes/parse.h"

#include <gtest/gtest.h>

namespace inkcad::testing {
namespace {

using namespace run_columns;
using enum RunKind;
using Runs = std::vector<inkcad::Run>;

/// Odds of 100 samples under which every run is a line, and none ends until told to.
class Odds {
 public:
  Odds() : columns_(100 * size_t{kCount}) {
    for (size_t sample = 0; sample < 100; ++sample) {
      endAt(sample, 1e-9);
      for (int kind = 0; kind < kRunKinds; ++kind) {
        at(sample, kQueries + kind * kQuerySize) = 1;
        at(sample, kNext + kind * kRunKinds) = 30;
      }
    }
  }

  void endAt(size_t sample, double chance) {
    at(sample, kKey) = static_cast<float>(std::log(chance / (1 - chance)));
  }

  std::vector<Parse> parses(const RunCost& costOf = [](const inkcad::Run&) { return 0; }) const {
    return cheapestParses(RunOdds(columns_), 3, costOf);
  }

 private:
  float& at(size_t sample, int column) { return columns_[sample * kCount + static_cast<size_t>(column)]; }

  std::vector<float> columns_;
};

TEST(Parse, TheRunnersUpFollowInTheOrderOfTheirChances) {
  Odds odds;
  odds.endAt(30, 0.9);
  odds.endAt(60, 0.2);
  const std::vector<Parse> parses = odds.parses();
  ASSERT_EQ(parses.size(), 3);
  EXPECT_EQ(parses[0].runs, (Runs{{Line, 0, 30}, {Line, 30, 100}}));
  EXPECT_EQ(parses[1].runs, (Runs{{Line, 0, 30}, {Line, 30, 60}, {Line, 60, 100}}));
  EXPECT_EQ(parses[2].runs, (Runs{{Line, 0, 100}}));
  EXPECT_NEAR(std::exp(-parses[0].cost), 0.9 * 0.8, 1e-4);
}

TEST(Parse, AJointWhosePlaceIsVagueStillCounts) {
  Odds odds;
  for (size_t sample = 45; sample <= 55; ++sample) odds.endAt(sample, 0.1);
  EXPECT_EQ(odds.parses().front().runs.size(), 2);
}

TEST(Parse, InkThatFitsBadlyOutweighsTheOdds) {
  Odds odds;
  odds.endAt(50, 0.1);
  EXPECT_EQ(odds.parses().front().runs.size(), 1);
  EXPECT_EQ(odds.parses([](const inkcad::Run& run) { return run.size() > 60 ? 3 : 0; }).front().runs.size(),
            2);
}

}  // namespace
}  // namespace inkcad::testing
