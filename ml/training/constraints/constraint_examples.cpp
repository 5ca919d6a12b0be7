#include "ml/training/constraints/constraint_examples.h"

#include <map>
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
  const size_t oldCount =
      figure.size() > 20 ? figure.size() - std::min(figure.size(), 9 + random.index(kMostNew - 8)) : 0;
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
        OwnedInk{resampled(stroke.ink, std::clamp(boundsOf(stroke.ink).longSide() / 70, 1.0, 4.0)), {}});
    for (const InkSample& sample : owned.samples) owned.owners.push_back(stroke.primitiveAt(sample.timeMs));
  }
  std::vector<Kind> kinds;
  for (const Primitive& primitive : drawing.figure) kinds.push_back(kindOf(primitive.shape));
  return fitPieces(kinds, strokes);
}

/// Where one coordinate of the true figure came to lie in the drawn one.
class AxisMap {
 public:
  void add(double meant, double drawn) { pairs_.emplace_back(meant, drawn); }

  /// Moved as the drawn points within about `reach` of it were.
  double operator()(double meant, double reach) const {
    double shift = 0;
    double total = 0;
    for (const auto& [from, to] : pairs_) {
      const double nearness = 1 / (1 + (from - meant) * (from - meant) / (reach * reach));
      shift += nearness * nearness * (to - from);
      total += nearness * nearness;
    }
    return total > 0 ? meant + shift / total : meant;
  }

 private:
  std::vector<std::pair<double, double>> pairs_;
};

/// Old geometry as the recogniser leaves it: level and joined, but lying where its own ink does. The longer
/// the `reach`, the more of its equal sizes have been found and made so.
void settleOnInk(Sketch& sketch, std::span<const Id> old, const std::vector<Piece>& pieces, double reach) {
  AxisMap xs;
  AxisMap ys;
  for (const Id id : old) {
    const Shape& meant = sketch.shape(id);
    const Shape& drawn = pieces[id - 1].shape;
    for (const auto place : {startOf, endOf}) {
      const auto at = [&](const Shape& shape) {
        return hasEnds(shape) ? place(shape) : boundsOf(shape).center();
      };
      xs.add(at(meant).x, at(drawn).x);
      ys.add(at(meant).y, at(drawn).y);
    }
  }
  const auto moved = [&](Vec2 p) { return Vec2{xs(p.x, reach), ys(p.y, reach)}; };
  // Circles of one size stay so, at the size of the first that was drawn.
  std::map<long, double> radii;
  for (const Id id : old) {
    Shape shape = sketch.shape(id);
    if (const auto* circle = std::get_if<Circle>(&shape)) {
      const auto radius =
          radii.emplace(std::lround(100 * circle->radius), circleOf(pieces[id - 1].shape).radius);
      shape = Circle{moved(circle->center), radius.first->second};
    } else {
      shape = mapped(shape, moved);
    }
    sketch.setShape(id, shape);
  }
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
  const double reach = boundsOf(drawing.figure).longSide() * random.logUniform(0.03, 1.5);
  // The recogniser takes a stroke at a time, and a long one in parts.
  std::ranges::stable_sort(usable, {}, [&](size_t i) { return finishedBy[i]; });
  std::vector<std::pair<size_t, size_t>> turns;
  for (size_t k = 0; k < usable.size(); ++k) {
    if (k == 0 || finishedBy[usable[k]] != finishedBy[usable[k - 1]] || k - turns.back().first == kMostNew)
      turns.emplace_back(k, k);
    turns.back().second = k + 1;
  }
  random.shuffle(turns);
  for (const auto& [begin, end] : turns | std::views::take(4)) {
    Sketch seen = truth;
    std::vector<Id> fresh;
    std::vector<Id> old;
    std::vector<Piece> drawn;
    for (size_t k = 0; k < end; ++k) {
      const auto id = static_cast<Id>(usable[k] + 1);
      (k < begin ? old : fresh).push_back(id);
      if (k < begin) continue;
      drawn.push_back(pieces[usable[k]]);
      seen.setShape(id, drawn.back().shape);
    }
    settleOnInk(seen, old, pieces, reach);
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
  // Disturbing a rich figure by a share of its size would leave nothing of its detail.
  if (random.chance(figure.size() > kMostNew ? 0.1 : 0.45)) {
    addDisturbed(figure, random, examples);
  } else {
    addDrawn(figure, random, examples);
  }
  return examples;
}

}  // namespace inkcad
