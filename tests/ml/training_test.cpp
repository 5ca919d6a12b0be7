#include <numeric>
#include <set>

#include "ml/network/guess.h"
#include "ml/strokes/stroke_features.h"
#include "ml/training/constraints/constraint_examples.h"
#include "ml/training/generator/figure_source.h"
#include "ml/training/learning/matching.h"
#include "ml/training/primitives/primitive_examples.h"
#include "ml/training/strokes/stroke_examples.h"
#include "tests/support/pen.h"
#include "tests/support/property.h"

namespace inkcad::testing {
namespace {

TEST(Matching, IsAsCheapAsTheBestOfAllPermutations) {
  check([] {
    const auto rows = static_cast<size_t>(anyNumber(1, 6));
    const auto columns = static_cast<size_t>(anyNumber(1, 6));
    std::vector costs(rows, std::vector<double>(columns));
    for (auto& row : costs) std::ranges::generate(row, [] { return std::round(anyNumber(-5, 5)); });
    const auto totalOf = [&](const std::vector<int>& columnOf) {
      double total = 0;
      for (size_t row = 0; row < rows; ++row) {
        total += columnOf[row] >= 0 && columnOf[row] < std::ssize(costs[row]) ? costs[row][columnOf[row]] : 0;
      }
      return total;
    };
    std::vector<int> order(std::max(rows, columns));
    std::iota(order.begin(), order.end(), 0);
    double best = totalOf(order);
    while (std::ranges::next_permutation(order).found) best = std::min(best, totalOf(order));

    const std::vector<int> matching = cheapestMatching(costs);
    RC_ASSERT(totalOf(matching) == best);
    std::set<int> used(matching.begin(), matching.end());
    used.erase(kUnmatched);
    RC_ASSERT(used.size() == std::min(rows, columns));
  });
}

TEST(ShapeParameters, DecodeToTheShapeWhicheverWayItRuns) {
  check([] {
    Random random = anyRandom();
    const Vec2 anchor = anyPoint();
    for (const Primitive& primitive :
         mapped(FigureSource{}.sample(random), [](Vec2 p) { return p * 1000; })) {
      if (isSpline(primitive.shape)) continue;
      RC_ASSERT(shapeGap(decodeShape(kindOf(primitive.shape), encodeShape(reversed(primitive.shape), anchor),
                                     anchor),
                         primitive.shape) < 0.3);
    }
  });
}

TEST(Raster, DoesNotDependOnWhichWayAStrokeRuns) {
  const Stroke forward = bracketStrokes().front();
  Stroke backward(forward.rbegin(), forward.rend());
  for (InkSample& sample : backward) sample.timeMs = -sample.timeMs;
  const Window window(boundsOf(forward));
  const Raster a = rasterise({forward}, window, {Channel::Ends});
  const Raster b = rasterise({backward}, window, {Channel::Ends});
  EXPECT_TRUE(
      std::ranges::equal(a.values, b.values, [](float x, float y) { return std::abs(x - y) < 1e-3; }));
  EXPECT_GT(patchesOf(a).size(), 40);
}

TEST(Raster, EvenATapGetsAToken) {
  const Stroke tap{{{5, 5}}};
  EXPECT_GE(patchesOf(rasterise({tap}, Window(boundsOf(tap)))).size(), 1);
}

TEST(Hand, ASeedGivesOneDrawingThatLiesOnItsFigure) {
  check([] {
    Random random = anyRandom();
    Random again = random;
    const HandDrawing drawing = drawByRandomHand(FigureSource{}.sample(random), random);
    RC_ASSERT(drawing.ink() == drawByRandomHand(FigureSource{}.sample(again), again).ink());
    const double size = boundsOf(drawing.figure).longSide();
    for (const LabelledStroke& stroke : drawing.strokes) {
      for (const InkSample& sample : stroke.ink) {
        const int label = stroke.primitiveAt(sample.timeMs);
        if (label != kStray) RC_ASSERT(distanceTo(drawing.figure[label].shape, sample.at) < 0.5 * size + 5);
      }
    }
  });
}

TEST(Examples, AreFiniteAndHaveTheSizesThatTheNetworksExpect) {
  check([] {
    const auto finite = [](const std::vector<float>& values) {
      return std::ranges::all_of(values, [](float v) { return std::isfinite(v); });
    };
    Random random = anyRandom();
    const Figure figure = FigureSource{}.sample(random);
    for (const PrimitiveExample& example : primitiveExamples(drawByRandomHand(figure, random), random)) {
      RC_ASSERT(finite(example.patches.values) &&
                example.patches.values.size() == example.owners.size() * kPatchValues);
      RC_ASSERT(std::ranges::max(example.owners) < std::ssize(example.truth));
    }
    for (const StrokeExample& example : strokeExamples(drawByRandomHand(figure, random), 4096, random)) {
      RC_ASSERT(finite(example.features) && example.features.size() == example.size() * kStrokeFeatures);
      size_t covered = 0;
      for (const inkcad::Run& run : example.runs) RC_ASSERT(std::exchange(covered, run.end) == run.begin);
    }
    for (const ConstraintExample& example : constraintExamples(figure, random)) {
      RC_ASSERT(finite(example.features.primitives) && finite(example.features.candidates));
      RC_ASSERT(example.features.candidates.size() == example.holds.size() * kCandidateFeatures);
      RC_ASSERT(example.features.primitives.size() % kPrimitiveFeatures == size_t{0});
    }
  });
}

}  // namespace
}  // namespace inkcad::testing
