#include <nlohmann/json.hpp>

#include "core/edit/alternatives.h"
#include "core/edit/copies.h"
#include "core/edit/define.h"
#include "core/edit/erase.h"
#include "core/edit/impose.h"
#include "core/edit/offers.h"
#include "core/edit/reread.h"
#include "core/edit/trim.h"
#include "core/sketch/dimension.h"
#include "core/solver/drag.h"
#include "core/solver/equations.h"
#include "core/solver/solver.h"
#include "tests/support/printing.h"
#include "tests/support/property.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

std::vector<Ref> anyRefs(const Sketch& sketch, int most, Random& random) {
  std::vector<Ref> all{{kOrigin}};
  for (const Primitive& primitive : sketch.primitives()) {
    if (kindOf(primitive.shape) != Kind::Point) all.push_back({primitive.id});
    const std::vector<Ref> points = pointsOf(primitive.id, primitive.shape);
    if (!points.empty() && random.chance(0.5)) all.push_back(points[random.index(points.size())]);
  }
  random.shuffle(all);
  all.resize(std::min<size_t>(all.size(), random.integer(1, most)));
  return all;
}

Edited anySize(const Drawing& drawing, Random& random) {
  std::optional size = sizeFor(drawing.sketch, anyRefs(drawing.sketch, 2, random));
  if (!size) return {drawing.sketch};
  if (const Constraint* own = findSameSize(drawing.sketch, *size)) size = *own;
  if (size->id == 0 && random.chance(0.3)) return keepSize(drawing.sketch, *size);
  size->value = size->type == ConstraintType::Angle ? random.uniform(5, 175)
                                                    : std::max(1e-3, size->value * random.logUniform(0.2, 5));
  return driveSize(drawing, *size);
}

constexpr int kEditKinds = 14;

Edited anyEdit(const Drawing& drawing, Random& random, std::optional<int> kind = {}) {
  const Sketch& sketch = drawing.sketch;
  const std::vector<Ref> refs = anyRefs(sketch, 3, random);
  const std::vector<Id> ids = Selection{anyRefs(sketch, 9, random)}.primitives();
  const double size = sketch.bounds().longSide();
  if (ids.empty()) return {sketch};
  const Vec2 place = pointAt(sketch.shape(ids[0]), random.uniform());
  const std::vector<Alternative> alternatives = alternativesFor(drawing);
  if (!alternatives.empty() && random.chance(0.7))
    return alternatives[random.index(alternatives.size())].edit(drawing);
  const int choice = kind ? *kind : random.integer(0, kEditKinds + 1);
  if (!kind) RC_LOG() << "edit " << choice << '\n';
  switch (choice) {
    case 0:
      return erase(sketch, {refs});
    case 1:
      return toggleConstruction(sketch, ids);
    case 2:
    case 3:
      return trim(sketch, std::array{Snip{ids[0], place}});
    case 4:
      return fillet(sketch, cornersAmong(sketch, Selection::of(ids).refs),
                    size * random.logUniform(0.01, 0.2));
    case 5:
      return sharpen(sketch, ids);
    case 6:
      return mirror(sketch, ids, mirrorLineAmong(sketch, ids).value_or(kOrigin));
    case 7:
      return paste(sketch, extract(sketch, ids), random.offset(size));
    case 8:
      return {Drag(sketch, refs, place).moveTo(place + random.offset(0.3 * size))};
    case 9:
      return reshape(drawing, ids[0], random.oneOf({Kind::Line, Kind::Arc, Kind::Circle}));
    case 10:
      return random.chance(0.3) ? defineFully(sketch, Unit::Millimetre) : Edited{sketch};
    case 11:
    case 12:
      for (int attempt = 0; attempt < 8; ++attempt) {
        const auto constraints =
            constraintsFor(sketch, refs, static_cast<ConstraintType>(random.integer(0, 13)));
        if (!constraints.empty()) return impose(sketch, constraints);
      }
      [[fallthrough]];
    default:
      return anySize(drawing, random);
  }
}

void assertSound(const Drawing& drawing) {
  const Sketch& sketch = drawing.sketch;
  RC_ASSERT(
      std::ranges::all_of(sketch.constraints(), [&](const Constraint& c) { return sketch.isWellFormed(c); }));
  RC_ASSERT(std::ranges::none_of(sketch.primitives(), isDegenerate, &Primitive::shape));
  for (const Constraint& c : sketch.constraints()) {
    RC_ASSERT(violation(sketch, c, std::max(1.0, sketch.bounds().longSide())) < 1e-8);
  }
  const Sketch reopened = documentFromJson(nlohmann::json::parse(toDocumentJson({drawing}))).drawing.sketch;
  RC_ASSERT(reopened.constraintCount() == sketch.constraintCount());
  RC_ASSERT(solve(reopened).solved());
}

/// Among many edits, one kind that is always refused would not show.
TEST(UnscaledHistory, EveryKindOfRandomEditTakesEffectMoreOftenThanItIsRefused) {
  Random random(1);
  std::array<int, kEditKinds> effective{};
  std::array<int, kEditKinds> refused{};
  for (int round = 0; round < 60; ++round) {
    const Drawing drawing{.sketch = guessed(generatedSketch(random)), .trueSize = true};
    for (int kind = 0; kind < kEditKinds; ++kind) {
      try {
        effective.at(kind) += applied(drawing, anyEdit(drawing, random, kind)).sameWork(drawing) ? 0 : 1;
      } catch (const Error&) {
        ++refused.at(kind);
      }
    }
  }
  for (int kind = 0; kind < kEditKinds; ++kind)
    EXPECT_GT(effective.at(kind), refused.at(kind)) << "edit " << kind;
}

TEST(UnscaledHistory, RandomEditsKeepEveryConstraintTrueAndUndoRetracesThemExactly) {
  Document document(weightsFolder());
  int tried = 0;
  int effective = 0;
  check([&] {
    Random random = anyRandom();
    document.reset({guessed(generatedSketch(random))});
    std::vector<Drawing> states{document.drawing()};
    for (int step = 0; step < 14; ++step) {
      if (random.chance(0.15)) {
        const Vec2 at = random.offset(120);
        document.addStroke(
            {scaled(random.chance(0.5)
                        ? strokeAround(at, 40)
                        : strokeThrough({{at}, {at + random.offset(150)}, {random.offset(150)}}),
                    0.25),
             0.25});
      } else {
        document.edit([&](const Drawing& drawing) { return anyEdit(drawing, random); });
        ++tried;
        effective += document.drawing().sameWork(states.back()) ? 0 : 1;
      }
      document.finishWaiting();
      RC_LOG() << "step " << step << ": " << document.sketch() << '\n';
      assertSound(document.drawing());
      if (!document.drawing().sameWork(states.back())) states.push_back(document.drawing());
    }
    for (const Drawing& state : states | std::views::reverse) {
      RC_ASSERT(document.drawing().sameWork(state) && document.drawing().scale == state.scale);
      document.undo();
    }
    RC_ASSERT(!document.canUndo());
    while (document.canRedo()) document.redo();
    RC_ASSERT(document.drawing().sameWork(states.back()));
  });
  EXPECT_GT(effective, tried / 2) << "most edits should take effect";
}

}  // namespace
}  // namespace inkcad::testing
