#include "tests/support/accuracy.h"

#include <map>

#include "core/solver/equations.h"
#include "core/solver/solver.h"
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
