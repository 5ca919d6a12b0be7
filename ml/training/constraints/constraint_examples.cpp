#include "ml/training/constraints/constraint_examples.h"

#include <numeric>

#include "core/ink/joins.h"
#include "core/solver/equations.h"
#include "ml/training/generator/constrained.h"
#include "ml/training/hand/hand.h"

namespace inkcad {
namespace {

constexpr double kHolds = 1e-4;

void addExample(const Scene& scene, const Sketch& truth, std::vector<ConstraintExample>& examples) {
  const std::vector<Candidate> candidates = candidatesIn(scene);
  if (candidates.empty()) return;
  ConstraintExample& example =
      examples.emplace_back(ConstraintExample{.features = featuresOf(scene, candidates)});
  for (const Candidate& candidate : candidates) {
    example.holds.push_back(violation(truth, candidate.constraint, scene.size) < kHolds ? 1 : 0);
    example.weights.push_back(shapesAnOutline(candidate.relation) ? 1 : 0.5F);
  }
}

void addDisturbed(Figure figure, Random& random, std::vector<ConstraintExample>& examples) {
  random.shuffle(figure);
  for (Primitive& primitive : figure) {
    primitive.shape = counterClockwise(random.chance(0.5) ? primitive.shape : reversed(primitive.shape));
  }
  const Sketch truth = sketchOf(figure);
  const double amount = random.chance(0.7) ? random.uniform(0.018, 0.026)
                                           : (random.chance(0.15) ? 0 : random.logUniform(0.001, 0.035));
  std::vector<Id> ids(figure.size());
  std::iota(ids.begin(), ids.end(), 1);
  // A large sketch is constrained a part at a time, beside parts that are already exact.
  const size_t oldCount = figure.size() > 20 ? random.index(figure.size() - 8) : 0;
  for (size_t i = oldCount; i < figure.size(); ++i) {
    figure[i].shape = disturbed(figure[i].shape, amount, random);
  }
  addExample(sceneOf(sketchOf(figure), std::span(ids).subspan(oldCount), std::span(ids).first(oldCount)),
             truth, examples);
}

/// Every primitive fitted to its own ink, as a faultless primitive network would have it.
std::vector<Piece> piecesOf(const HandDrawing& drawing) {
  std::vector<OwnedInk> strokes;
  for (const LabelledStroke& stroke : drawing.strokes) {
    OwnedInk& owned = strokes.emplace_back(
        OwnedInk{resampled(stroke.ink, std::max(1.0, boundsOf(stroke.ink).longSide() / 70)), {}});
    for (const InkSample& sample : owned.samples) owned.owners.push_back(stroke.primitiveAt(sample.timeMs));
  }
  std::vector<Kind> kinds;
  for (const Primitive& primitive : drawing.figure) kinds.push_back(kindOf(primitive.shape));
  return fitPieces(kinds, strokes);
}

/// Old geometry is level and joined, but its sizes are only as good as the hand that drew it.
std::function<Vec2(Vec2)> unevenStretch(double strength, double size, Random& random) {
  const Vec2 swing = random.offset(0.5 * strength * size);
  const Vec2 phase{random.angle(), random.angle()};
  return [=](Vec2 p) {
    return p +
           Vec2{swing.x * std::sin(4 * p.x / size + phase.x), swing.y * std::sin(4 * p.y / size + phase.y)};
  };
}

/// For each primitive, the stroke that finishes it.
std::vector<size_t> lastStrokesOf(const HandDrawing& drawing) {
  std::vector<size_t> last(drawing.figure.size());
  for (size_t stroke = 0; stroke < drawing.strokes.size(); ++stroke) {
    for (const auto& [time, label] : drawing.strokes[stroke].labels) {
      if (label != kStray) last[static_cast<size_t>(label)] = stroke;
    }
  }
  return last;
}

void addDrawn(const Figure& figure, Random& random, std::vector<ConstraintExample>& examples) {
  HandDrawing drawing = drawByRandomHand(figure, random);
  std::vector<Piece> pieces = piecesOf(drawing);
  const std::vector<size_t> finishedBy = lastStrokesOf(drawing);
  std::vector<size_t> usable;
  for (size_t i = 0; i < pieces.size(); ++i) {
    Shape& meant = drawing.figure[i].shape;
    Shape& fitted = pieces[i].shape;
    if (pieces[i].ink.empty() || kindOf(fitted) != kindOf(meant) || hasEnds(fitted) != hasEnds(meant) ||
        isDegenerate(fitted))
      continue;
    fitted = counterClockwise(random.chance(0.5) ? fitted : reversed(fitted));
    if (dot(endOf(fitted) - startOf(fitted), endOf(meant) - startOf(meant)) < 0) meant = reversed(meant);
    usable.push_back(i);
  }

  const Sketch truth = sketchOf(drawing.figure);
  const auto stretch = unevenStretch(drawing.habits.warp, boundsOf(drawing.figure).longSide(), random);
  std::vector<size_t> strokes;
  for (const size_t i : usable) strokes.push_back(finishedBy[i]);
  std::ranges::sort(strokes);
  strokes.erase(std::ranges::unique(strokes).begin(), strokes.end());
  random.shuffle(strokes);
  for (const size_t stroke : strokes | std::views::take(4)) {
    Sketch seen = truth;
    std::vector<Id> fresh;
    std::vector<Id> old;
    std::vector<Piece> drawn;
    for (const size_t i : usable) {
      if (finishedBy[i] > stroke) continue;
      const auto id = static_cast<Id>(i + 1);
      const bool isNew = finishedBy[i] == stroke;
      (isNew ? fresh : old).push_back(id);
      if (isNew) drawn.push_back(pieces[i]);
      seen.setShape(id, isNew ? pieces[i].shape : mapped(truth.shape(id), stretch));
    }
    if (std::ranges::any_of(old, [&](Id id) { return isDegenerate(seen.shape(id)); })) continue;
    Scene scene = sceneOf(seen, fresh, old);
    scene.pixel = 1;
    scene.roughness = roughnessOf(drawn);
    addExample(scene, truth, examples);
  }
}

}  // namespace

Shape disturbed(const Shape& shape, double amount, Random& random) {
  const auto nudged = [&](Vec2 p) {
    return p + Vec2{random.uniform(-amount, amount), random.uniform(-amount, amount)};
  };
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return Circle{nudged(circle->center),
                  std::max(0.4 * circle->radius, circle->radius + random.uniform(-amount, amount))};
  }
  if (isSpline(shape))
    return hasEnds(shape) ? withEnds(shape, nudged(startOf(shape)), nudged(endOf(shape))) : shape;
  Shape moved = mapped(shape, nudged);
  const auto* arc = std::get_if<Arc>(&shape);
  if (arc == nullptr) return moved;
  // An arc must still look like itself.
  const double bend = std::get<Arc>(moved).sweep() / arc->sweep();
  return bend > 0.5 && bend < 1.7 ? moved : disturbed(shape, 0.8 * amount, random);
}

std::vector<ConstraintExample> constraintExamples(const Figure& figure, Random& random) {
  std::vector<ConstraintExample> examples;
  if (random.chance(0.4)) {
    addDisturbed(figure, random, examples);
  } else {
    addDrawn(figure, random, examples);
  }
  return examples;
}

}  // namespace inkcad
