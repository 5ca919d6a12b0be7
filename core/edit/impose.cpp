#include "core/edit/impose.h"

#include <format>
#include <numeric>

#include "core/edit/imposition.h"
#include "core/median.h"
#include "core/sketch/angles.h"
#include "core/sketch/dimension.h"
#include "core/sketch/units.h"
#include "core/solver/corner_alone.h"
#include "core/solver/equations.h"
#include "core/solver/freedom.h"
#include "core/solver/reach.h"
#include "core/solver/solver.h"

namespace inkcad {
namespace {

using enum ConstraintType;

constexpr const char* kReference = "Other constraints already settle this size, so it only measures.";

void checkApplies(const Sketch& sketch, const Constraint& constraint) {
  if (!sketch.isWellFormed(constraint) ||
      (constraint.id != 0 && sketch.findConstraint(constraint.id) == nullptr)) {
    throw Error("What this was meant for is no longer there.");
  }
}

/// Imposes constraints one after another, and keeps what a person is to be told of it.
class Progress {
 public:
  explicit Progress(const Sketch& given) : given_(given), sketch_(given) {}

  const Sketch& sketch() const { return sketch_; }
  void moveTo(Sketch sketch) { sketch_ = std::move(sketch); }

  Id impose(const Constraint& wanted) {
    const bool isSize = isDimension(wanted.type);
    const bool positive = wanted.value > 0 && std::isfinite(wanted.value);
    if (wanted.type == Angle && (!positive || wanted.value >= 180))
      throw Conflict("An angle must be between 0 and 180 degrees.", {});
    if (isSize && !positive) throw Conflict("A size must be positive.", {});
    Imposed imposed = imposeOne(sketch_, wanted);
    if (isSize && !imposed.displaced.empty()) noteOverruled(wanted);
    sketch_ = std::move(imposed.sketch);
    std::ranges::copy_if(imposed.displaced, std::back_inserter(displaced_),
                         [&](Id id) { return given_.findConstraint(id) != nullptr; });
    measuresOnly_ = measuresOnly_ || (isSize && sketch_.findConstraint(imposed.id)->driven);
    spoilt_ = spoilt_ || (isSize && !imposed.keepsLayout);
    return imposed.id;
  }

  Edited edited(double scale = 1) const {
    Edited edited{.sketch = sketch_, .scale = scale};
    const auto say = [&](const std::string& sentence) {
      edited.remark += (edited.remark.empty() ? "" : " ") + sentence;
    };
    if (std::abs(scale - 1) > 1e-9)
      say(std::format("The drawing had no size yet, so all of it was scaled by {:.4g}.", scale));
    if (!displaced_.empty()) {
      say("Dropped the guesses that are struck out: " + tally(given_, displaced_) + ".");
      if (overruled_.size() == 1) say("It was " + overruled_.front() + ".");
    }
    if (measuresOnly_) say(kReference);
    if (spoilt_) say("Some curves now cross others, or have left their outline.");
    for (const Id id : displaced_) edited.dropped.push_back(*given_.findConstraint(id));
    return edited;
  }

 private:
  /// What the guesses made a size shows up a slip in typing it.
  void noteOverruled(const Constraint& size) {
    const double was = measure(sketch_, size);
    if (std::abs(was - size.value) < 1e-6 * size.value) return;
    overruled_.push_back(
        std::format("{:g}{}", std::round(100 * was) / 100, size.type == Angle ? "°" : " mm"));
  }

  Sketch given_;
  Sketch sketch_;
  std::vector<Id> displaced_;
  std::vector<std::string> overruled_;
  bool measuresOnly_ = false;
  bool spoilt_ = false;
};

/// 1 for a drawing that has its true size.
double scaleFor(const Drawing& drawing, std::span<const Constraint> sizes, const Fillets& fillets) {
  if (drawing.trueSize || hasLength(drawing.sketch)) return 1;
  std::vector<double> ratios;
  for (const Constraint& size : sizes) {
    const std::optional ratio = logRatioOf(drawing.sketch, size);
    if (ratio && !fillets.areSizedBy(size)) ratios.push_back(*ratio);
  }
  if (ratios.empty()) return 1;
  // One size is met exactly, with no round trip through its logarithm.
  if (sizes.size() == 1) return sizes[0].value / measure(drawing.sketch, sizes[0]);
  return std::exp(medianOf(ratios));
}

Constraint withLabelScaled(Constraint constraint, double factor) {
  if (constraint.label) constraint.label = *constraint.label * factor;
  return constraint;
}

/// About the origin. Its only lengths are the radii of fillets, which keep their values.
Sketch scaledWhole(const Sketch& given, double factor, const Fillets& fillets) {
  Sketch sketch = given;
  sketch.transform(factor);
  if (std::max(norm(sketch.bounds().min), norm(sketch.bounds().max)) > 100 * kLargestSize)
    throw Error("That would make the drawing too large.");
  std::vector<Constraint> radii;
  std::vector<Id> ids;
  for (const Constraint& constraint : given.constraints()) {
    if (constraint.label) sketch.replace(withLabelScaled(constraint, factor));
    if (constraint.driven || !isLinearSize(constraint.type)) continue;
    radii.push_back(constraint);
    ids.push_back(constraint.id);
  }
  if (radii.empty()) return withReferencesMeasured(sketch);
  const CornerAlone corners(sketch, fillets, radii);
  std::optional<Sketch> rounded;
  if (!corners.ties()) {
    rounded = corners.solve();
  } else if (std::optional reached = reach(sketch, radii)) {
    rounded = std::move(reached->sketch);
  }
  if (!rounded)
    throw Conflict("At that size there is no room for the radius marked in red. Nothing was changed.", ids);
  return withReferencesMeasured(std::move(*rounded));
}

/// Meets in one move those of the new sizes that nothing else settles, so that the part never has to pass
/// through a state in which some are met and others are far off. Fills in their ids, if it succeeds.
void meetTogether(Progress& progress, std::span<const Constraint> sizes, std::span<const size_t> order,
                  const Fillets& fillets, std::vector<Id>& ids) {
  Sketch sketch = progress.sketch();
  std::vector<Constraint> candidates;
  for (const size_t i : order) {
    const Constraint& size = sizes[i];
    const bool inRange =
        size.type == Angle ? size.value > 0 && size.value < 180 : logRatioOf(sketch, size).has_value();
    if (size.id != 0 || !inRange || fillets.areSizedBy(size)) continue;
    Constraint& candidate = candidates.emplace_back(withCorner(sketch, size));
    candidate.driven = candidate.inferred = false;
    candidate.id = static_cast<Id>(i);
  }
  if (candidates.size() < 2) return;
  std::vector<Constraint> goals = independentOnes(sketch, candidates);
  std::vector<Id> added = ids;
  for (Constraint& goal : goals) {
    const size_t index = goal.id;
    goal.id = added[index] = sketch.add(goal);
  }
  std::optional reached = goals.empty() ? std::nullopt : reach(sketch, goals);
  if (!reached || !reached->keepsLayout) return;
  progress.moveTo(withReferencesMeasured(std::move(reached->sketch)));
  ids = added;
}

}  // namespace

Edited impose(const Sketch& sketch, std::span<const Constraint> constraints) {
  Progress progress(sketch);
  for (const Constraint& constraint : constraints) {
    checkApplies(progress.sketch(), constraint);
    progress.impose(constraint);
  }
  Edited edited = progress.edited();
  if (edited.sketch == sketch && !constraints.empty() && !isDimension(constraints.front().type))
    edited.remark = "That already follows from other constraints.";
  return edited;
}

Sized driveSizes(const Drawing& drawing, std::span<const Constraint> sizes) {
  for (const Constraint& size : sizes) checkApplies(drawing.sketch, size);
  const Fillets fillets(drawing.sketch);
  const double scale = scaleFor(drawing, sizes, fillets);
  Progress progress(scale == 1 ? drawing.sketch : scaledWhole(drawing.sketch, scale, fillets));

  // Fillets need the room that the other sizes make. A size far from the drawing is the likeliest mistake.
  std::vector<Constraint> wanted;
  std::vector<std::pair<bool, double>> doubts;
  for (const Constraint& size : sizes) {
    wanted.push_back(withLabelScaled(size.id == 0 ? withCorner(drawing.sketch, size) : size, scale));
    const double off = size.type == Angle ? radians(size.value - measure(progress.sketch(), wanted.back()))
                                          : logRatioOf(progress.sketch(), size).value_or(Bounds::kFar);
    doubts.emplace_back(fillets.areSizedBy(size), std::abs(off));
  }
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return doubts[i]; });

  Sized sized{.ids = std::vector<Id>(sizes.size())};
  meetTogether(progress, wanted, order, fillets, sized.ids);
  for (const size_t i : order) {
    // A guess that was to be given a value may have made way for an earlier size.
    if (progress.sketch().findConstraint(wanted[i].id) == nullptr) wanted[i].id = 0;
    try {
      if (sized.ids[i] == 0) sized.ids[i] = progress.impose(wanted[i]);
    } catch (const Conflict& conflict) {
      sized.refused.emplace(i, conflict);
    }
  }
  sized.edited = progress.edited(scale);
  return sized;
}

Edited driveSize(const Drawing& drawing, const Constraint& dimension) {
  Sized sized = driveSizes(drawing, {&dimension, 1});
  if (sized.refused.empty()) return std::move(sized.edited);
  const Conflict& conflict = sized.refused.begin()->second;
  const bool needsScale = !drawing.trueSize && Fillets(drawing.sketch).areSizedBy(dimension);
  throw Conflict(
      conflict.what() + std::string(needsScale ? " Give a length first, to scale the drawing." : ""),
      conflict.culprits());
}

Edited keepSize(Sketch sketch, Constraint dimension) {
  checkApplies(sketch, dimension);
  const Bearing bearing = bearingOf(sketch, dimension);
  if (bearing.adds && !bearing.clashes) return impose(sketch, {&dimension, 1});
  putAsReference(sketch, std::move(dimension));
  return {withReferencesMeasured(sketch), kReference};
}

}  // namespace inkcad
