#include "ml/training/generator/constrained.h"

#include <numeric>

#include "core/solver/gate.h"
#include "ml/relations/candidates.h"

namespace inkcad {

Sketch sketchOf(const Figure& figure) {
  Sketch sketch;
  for (const Primitive& primitive : figure) sketch.add(primitive);
  return sketch;
}

Sketch constrainedSketchOf(const Figure& figure) {
  std::vector<Id> ids(figure.size());
  std::iota(ids.begin(), ids.end(), 1);
  const Scene scene = sceneOf(sketchOf(figure), ids, {});
  std::vector<Proposal> holding;
  for (const Candidate& candidate : candidatesIn(scene)) {
    if (candidate.gap < 1e-10 * scene.size) holding.push_back({.constraint = candidate.constraint});
  }
  std::vector<Mobile> mobiles;
  mobiles.reserve(ids.size());
  for (const Id id : ids) mobiles.push_back({.id = id, .reach = 0.01 * scene.size});
  return admit(scene.sketch, mobiles, holding);
}

}  // namespace inkcad
