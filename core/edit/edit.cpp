#include "core/edit/edit.h"

#include <format>
#include <map>
#include <utility>

#include "core/sketch/dimension.h"
#include "core/sketch/fillets.h"
#include "core/solver/solver.h"

namespace inkcad {

bool hasLength(const Sketch& sketch) {
  std::optional<Fillets> fillets;
  return std::ranges::any_of(sketch.constraints(), [&](const Constraint& c) {
    if (!isLinearSize(c.type) || c.driven) return false;
    if (!isRadial(c.type)) return true;
    if (!fillets) fillets.emplace(sketch);
    return !fillets->areSizedBy(c);
  });
}

Drawing applied(Drawing drawing, const Edited& edited) {
  if (edited.opened) return *edited.opened;
  if (!isSolved(edited.sketch, kNearlySolved) && isSolved(drawing.sketch, kNearlySolved))
    throw Error("That would leave something too small to be held exactly. Nothing was changed.");
  const Sketch before = std::exchange(drawing.sketch, edited.sketch);
  drawing.open
      .clear();  // What was edited is no longer as it was drawn, so no later stroke may read it again.
  drawing.trueSize = (drawing.trueSize && edited.sketch.primitiveCount() > 0) || hasLength(edited.sketch);
  const KeptStroke* latest = edited.rereading ? drawing.ink.find(drawing.latest) : nullptr;
  if (latest != nullptr) {
    KeptStroke stroke = *latest;
    for (const Primitive& primitive : edited.sketch.primitives()) {
      if (before.findPrimitive(primitive.id) == nullptr) stroke.primitives.push_back(primitive.id);
    }
    drawing.ink.replace(stroke);
    drawing.chosenReading = edited.reading.value_or(drawing.chosenReading);
  } else {
    drawing.latest = 0;
  }
  followPrimitives(drawing, {}, edited.rereading);
  for (const Id id : edited.inkErased) drawing.ink.remove(id);
  drawing.recent = nullptr;
  followWriting(drawing, before);
  const SharedTable<Writing> written = drawing.writing;
  for (Writing writing : written.all()) {
    if (writing.dimension != 0 && writing.dimension == edited.confirmed) writing.doubt.clear();
    writing.at = writing.at * edited.scale;
    drawing.writing.replace(writing);
  }
  drawing.picture = edited.picture.value_or(drawing.picture);
  if (edited.scale == 1) return drawing;

  drawing.trueSize = true;  // A drawing is scaled for no other reason.
  drawing.scale *= edited.scale;
  drawing.picture.place = {drawing.picture.place.min * edited.scale,
                           drawing.picture.place.max * edited.scale};
  const SharedTable<KeptStroke> unscaled = drawing.ink;
  for (KeptStroke stroke : unscaled.all()) {
    stroke.samples = std::make_shared<const Stroke>(scaled(*stroke.samples, edited.scale));
    drawing.ink.replace(stroke);
  }
  return drawing;
}

std::string tally(const Sketch& sketch, std::span<const Id> constraints) {
  std::map<std::pair<ConstraintType, bool>, int, std::greater<>> counts;  // Sizes first.
  for (const Id id : constraints)
    ++counts[{sketch.findConstraint(id)->type, isJoin(*sketch.findConstraint(id))}];
  std::string text;
  for (const auto& [kind, count] : counts)
    text +=
        std::format("{}{} {}", text.empty() ? "" : ", ", count, kind.second ? "join" : nameOf(kind.first));
  return text;
}

}  // namespace inkcad
