#include "core/solver/corner_alone.h"

#include <set>

#include "core/solver/gradual.h"
#include "core/solver/system.h"

namespace inkcad {

CornerAlone::CornerAlone(const Sketch& sketch, const Fillets& fillets, std::span<const Constraint> radii)
    : radii_(radii.begin(), radii.end()) {
  using enum ConstraintType;
  Component linked = componentAround(sketch, operandsOf(radii));
  std::erase_if(linked.constraints,
                [&](const Constraint& c) { return std::ranges::count(radii, c.id, &Constraint::id) > 0; });
  // Twins repeat what constraints say, so a file's rounding must go first or the two would disagree.
  System polish(sketch, linked.mobiles, linked.constraints);
  given_ = pinned_ = polish.solve(3) ? polish.sketch() : sketch;

  std::set<Ref> sliding;
  for (const auto& [arc, beside] : fillets.all()) sliding.insert(beside.begin(), beside.end());
  std::set<Id> moving;
  for (const Mobile& mobile : linked.mobiles) {
    const Id id = mobile.id;
    const Primitive own = *given_.findPrimitive(id);
    if (fillets.all().contains(id)) {
      for (const Ref end : fillets.all().at(id))
        held_.constraints.push_back({Tangent, {{id}, {end.primitive}}});
    } else if (sliding.contains({id, Part::Start}) || sliding.contains({id, Part::End})) {
      const Id twin = pinned_.add(own);
      held_.constraints.push_back({Coincident, {{id}, {twin}}});
      for (const Part end : {Part::Start, Part::End}) {
        if (!sliding.contains({id, end})) held_.constraints.push_back({Coincident, {{id, end}, {twin, end}}});
      }
    } else if (kindOf(own.shape) == Kind::Circle && !own.construction) {
      held_.constraints.push_back({Equal, {{id}, {pinned_.add(own)}}});
    } else if (kindOf(own.shape) != Kind::Point && !own.construction) {
      continue;
    }
    held_.mobiles.push_back(mobile);
    moving.insert(id);
  }
  std::ranges::copy_if(linked.constraints, std::back_inserter(held_.constraints), [&](const Constraint& c) {
    return std::ranges::any_of(c.refs, [&](Ref ref) { return moving.contains(ref.primitive); });
  });
}

std::optional<std::vector<Id>> CornerAlone::ties() const {
  System system(pinned_, held_.mobiles, held_.constraints);
  for (const Constraint& radius : radii_) {
    if (!system.probe(radius).clashes) continue;
    std::vector<Id> ids;
    for (const size_t i : system.supportsOf(radius)) ids.push_back(held_.constraints[i].id);
    std::erase(ids, 0);
    return ids;
  }
  return {};
}

std::optional<Sketch> CornerAlone::solve() const {
  Component all = held_;
  all.constraints.insert(all.constraints.end(), radii_.begin(), radii_.end());
  const std::optional moved = solveGradually(pinned_, all);
  if (!moved) return {};
  return withShapesOf(given_, *moved, held_);
}

}  // namespace inkcad
