#include "core/ink/drawing.h"

namespace inkcad {

void followPrimitives(Drawing& drawing, const std::vector<Id>& heirs, bool keep) {
  const auto isGone = [&](Id id) { return drawing.sketch.findPrimitive(id) == nullptr; };
  const SharedTable<KeptStroke> before = drawing.ink;
  for (const KeptStroke& old : before.all()) {
    if (std::ranges::none_of(old.primitives, isGone)) continue;
    KeptStroke stroke = old;
    std::erase_if(stroke.primitives, isGone);
    if (stroke.primitives.empty()) stroke.primitives = heirs;
    if (stroke.primitives.empty() && !keep) {
      drawing.ink.remove(stroke.id);
    } else {
      drawing.ink.replace(stroke);
    }
  }
}

bool isAmidDashes(const Drawing& earlier, const Drawing& now) {
  const KeptStroke* dash = now.ink.find(earlier.latest);
  const KeptStroke* latest = now.ink.find(now.latest);
  return dash != nullptr && latest != nullptr && dash != latest && dash->primitives == latest->primitives &&
         dash->primitives.size() == 1 && now.sketch.findPrimitive(dash->primitives.front())->construction;
}

void followWriting(Drawing& drawing, const Sketch& before) {
  const SharedTable<Writing> all = drawing.writing;
  for (const Writing& writing : all.all()) {
    const Constraint* was = before.findConstraint(writing.dimension);
    const Constraint* is = drawing.sketch.findConstraint(writing.dimension);
    const auto isThere = [&](Id stroke) { return drawing.ink.find(stroke) != nullptr; };
    const bool stands =
        was != nullptr ? is != nullptr && is->value == was->value : std::ranges::any_of(writing.ink, isThere);
    if (!stands) drawing.writing.remove(writing.id);
  }
}

}  // namespace inkcad
