#include "tests/support/accuracy.h"

#include <map>
#include <set>

#include "core/solver/equations.h"
#include "core/solver/solver.h"
#include "ml/recognise/reader.h"
#include "ml/recognise/recogniser.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/generator/families.h"
#include "ml/training/generator/figure_source.h"
#include "ml/training/hand/hand.h"

namespace inkcad::testing {
namespace {

using Partners = std::map<Id, Id>;

/// Closed splines may start anywhere.
double gapBetween(const Shape& a, const Shape& b) {
  if (!isSpline(a) || hasEnds(a)) return shapeGap(a, b);
  return std::max({distanceTo(a, startOf(b)), distanceTo(b, startOf(a)), distanceTo(a, pointAt(b, 0.5))});
}

Partners partnersIn(const Sketch& truth, const Sketch& result) {
  const double tolerance = 0.12 * truth.bounds().longSide();
  Figure unclaimed = figureOf(truth);
  Partners partners;
  for (const Primitive& found : result.primitives()) {
    const auto gapTo = [&](const Primitive& meant) {
      const bool alike =
          kindOf(meant.shape) == kindOf(found.shape) && meant.construction == found.construction;
      return alike ? gapBetween(meant.shape, found.shape) : Bounds::kFar;
    };
    const auto partner = std::ranges::min_element(unclaimed, {}, gapTo);
    if (partner == unclaimed.end() || gapTo(*partner) > tolerance) continue;
    partners[found.id] = partner->id;
    unclaimed.erase(partner);
  }
  return partners;
}

struct Share {
  double right = 0;
  double all = 0;

  /// Counts the source's constraints that hold between the partners of their operands.
  void add(const Sketch& source, const Sketch& target, const Partners& partners) {
    for (Constraint constraint : source.constraints()) {
      if (touches(constraint, kOrigin)) continue;
      ++all;
      if (!std::ranges::all_of(constraint.refs, [&](Ref ref) { return partners.contains(ref.primitive); }))
        continue;
      for (Ref& ref : constraint.refs) {
        const Shape& own = source.shape(ref.primitive);
        ref.primitive = partners.at(ref.primitive);
        const Shape& other = target.shape(ref.primitive);
        if (isEnd(ref) && dot(endOf(own) - startOf(own), endOf(other) - startOf(other)) < 0)
          ref.part = ref.part == Part::Start ? Part::End : Part::Start;
      }
      right +=
          target.isWellFormed(constraint) && violation(target, constraint, target.bounds().longSide()) < 1e-4
              ? 1
              : 0;
    }
  }
};

Figure anyOf(Outlines family, Random& random) {
  if (family == Outlines::Combs) return families::comb(40, random);
  if (family == Outlines::Gears) return families::gear(30, random);
  return family == Outlines::Spanners ? families::spanner(random) : FigureSource{}.sample(random);
}

HandDrawing drawWithCare(const Figure& figure, Random& random) {
  constexpr double kShortest = 12;
  double size = random.uniform(600, 900);
  for (const Primitive& primitive : figure) size = std::max(size, kShortest / lengthOf(primitive.shape));
  Habits habits = randomHabits(random.uniform(0, 0.45), random);
  habits.keepDown = 1;
  return drawByHand(mapped(figure, [&](Vec2 p) { return p * size; }), habits, random);
}

template <class Items>
std::multiset<Kind> kindsOf(const Items& items) {
  std::multiset<Kind> kinds;
  for (const auto& item : items) kinds.insert(kindOf(item.shape));
  return kinds;
}

}  // namespace

ReadingScore scoreReading(const Networks& networks, int drawings) {
  Share primitives;
  Share kept;
  Share sound;
  double solved = 0;
  for (int seed = 0; seed < drawings; ++seed) {
    Random random(seed);
    const HandDrawing drawing = drawByRandomHand(FigureSource{}.sample(random), random);
    const Sketch truth = constrainedSketchOf(drawing.figure);
    const Sketch result = recognise(networks, drawing.ink()).sketch;
    solved += isSolved(result) ? 1 : 0;
    const Partners partners = partnersIn(truth, result);
    Partners back;
    for (const auto& [found, meant] : partners) back[meant] = found;
    primitives.right += 2 * static_cast<double>(partners.size());
    primitives.all += static_cast<double>(result.primitiveCount() + truth.primitiveCount());
    kept.add(truth, result, back);
    sound.add(result, truth, partners);
  }
  return {100 * primitives.right / primitives.all, 200 / (kept.all / kept.right + sound.all / sound.right),
          100 * solved / drawings};
}

StrokeScore scoreOutlines(const Networks& networks, Outlines family, int count) {
  StrokeScore score;
  for (int seed = 0, done = 0; done < count; ++seed) {
    Random random(seed);
    Figure figure = anyOf(family, random);
    // The outline comes last in a spanner, and first in the others.
    if (family == Outlines::Spanners) std::ranges::reverse(figure);
    const auto apart = std::ranges::adjacent_find(figure, [](const Primitive& a, const Primitive& b) {
      return std::min(distance(endOf(a.shape), startOf(b.shape)),
                      distance(startOf(a.shape), endOf(b.shape))) > 1e-9;
    });
    if (apart != figure.end()) figure.erase(apart + 1, figure.end());
    const HandDrawing drawing =
        family == Outlines::Any ? drawByRandomHand(figure, random) : drawWithCare(figure, random);
    if (drawing.strokes.size() != 1) continue;
    ++done;
    const std::vector<Reading> readings = readingsOf(networks, drawing.strokes.front().ink, 3);
    const auto isRight = [&](const Reading& reading) { return kindsOf(reading.pieces) == kindsOf(figure); };
    score.first += isRight(readings.front()) ? 100.0 / count : 0;
    score.amongThree += std::ranges::any_of(readings, isRight) ? 100.0 / count : 0;
  }
  return score;
}

double scoreFreeCurves(const Networks& networks, int curves) {
  double right = 0;
  for (int seed = 0; seed < curves; ++seed) {
    Random random(seed);
    const HandDrawing drawing = drawByRandomHand({{families::freeCurve(seed % 5 < 2, random)}}, random);
    const Sketch result = recognise(networks, drawing.ink()).sketch;
    if (result.primitiveCount() != 1 || !isSpline(result.primitives().front().shape)) continue;
    // Hooks, and the two ends of a loop that miss each other, are not meant to be followed.
    const LabelledStroke& stroke = drawing.strokes.front();
    const double size = boundsOf(stroke.ink).longSide();
    const Stroke even = resampled(stroke.ink, size / 50);
    const size_t margin = hasEnds(drawing.figure.front().shape) ? 2 : even.size() / 8;
    const auto isFollowed = [&](const InkSample& sample) {
      return stroke.primitiveAt(sample.timeMs) == kStray ||
             distanceTo(result.primitives().front().shape, sample.at) < 0.02 * size;
    };
    right +=
        std::ranges::all_of(std::span(even).subspan(margin, even.size() - 2 * margin), isFollowed) ? 1 : 0;
  }
  return 100 * right / curves;
}

}  // namespace inkcad::testing
