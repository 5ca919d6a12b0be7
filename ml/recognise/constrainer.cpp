#include "ml/recognise/constrainer.h"

#include "core/solver/gate.h"
#include "ml/recognise/polygons.h"

namespace inkcad {
namespace {

constexpr double kOldMobility = 0.05;  // Old geometry gives way 400 times less than new.
constexpr size_t kMostMobiles = 64;

// Log-odds.
constexpr double kSure = 3;
constexpr double kCertain = 30;

/// The number of ends in the scene that lie where this one does, itself included; 0 if it is no end.
int endsAt(Ref ref, const Scene& scene) {
  if (!isEnd(ref)) return 0;
  int count = 0;
  for (const Id id : scene.ids) {
    const Shape& shape = scene.sketch.shape(id);
    for (const Vec2 end : {startOf(shape), endOf(shape)}) {
      if (hasEnds(shape) && distance(end, scene.sketch.position(ref)) < 1e-8 * scene.size) ++count;
    }
  }
  return count;
}

/// Mistakes differ in cost. An open corner spoils a part, and so do two corners pinched together,
/// while a missed alignment only leaves it as it was drawn.
double leastOddsFor(const Candidate& candidate, const Scene& scene) {
  if (candidate.relation != Relation::Join) return shapesAnOutline(candidate.relation) ? 0.3 : 1.2;
  const int first = endsAt(candidate.constraint.refs[0], scene);
  const int second = endsAt(candidate.constraint.refs[1], scene);
  if (first > 1 && second > 1) return 1;
  if (scene.pixel == 0) return 0.3;
  return first == 1 && second == 1 ? -2.5 : -1;
}

/// How far a new primitive may be moved from where it was given.
double reachOf(const Shape& shape, const Scene& scene) {
  if (scene.pixel == 0) return 0.06 * scene.size;
  return 0.022 * scene.size + 0.035 * boundsOf(shape).longSide() + 1.2 * scene.roughness;
}

/// Two centres that coincide are written as the rounds being concentric.
Constraint worded(Constraint constraint) {
  const auto isCentre = [](Ref ref) { return ref.part == Part::Center; };
  if (constraint.type == ConstraintType::Coincident && std::ranges::all_of(constraint.refs, isCentre)) {
    constraint.type = ConstraintType::Concentric;
    for (Ref& ref : constraint.refs) ref.part = Part::Whole;
  }
  return constraint;
}

std::vector<Proposal> proposalsFor(const Networks& networks, const Scene& scene) {
  const std::vector<Candidate> candidates = candidatesIn(scene);
  const std::vector<float> odds = networks.judge(scene, candidates);
  std::vector<std::pair<double, Proposal>> ranked;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Relation relation = candidates[i].relation;
    const bool join = relation == Relation::Join;
    // Where the pen ran on from one primitive into the next, they have the very same end.
    const double sureness = join && candidates[i].gap == 0 ? kCertain : odds[i];
    if (sureness < leastOddsFor(candidates[i], scene)) continue;
    const double leeway = join ? 4.5 : (sureness > kSure ? 1.5 : 1);
    ranked.push_back({sureness + (join ? kSure : 0),
                      {worded(candidates[i].constraint), leeway, static_cast<int>(relation)}});
  }
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<double, Proposal>::first);
  const auto proposals = ranked | std::views::values;
  return {proposals.begin(), proposals.end()};
}

/// The scene and what is tied to it, out to a fixed count, so that time does not grow with the sketch.
std::vector<Id> neighbourhoodOf(const Scene& scene) {
  std::vector<Id> ids = scene.ids;
  for (int hop = 0; hop < 2; ++hop) {
    std::vector<bool> inner(std::ranges::max(ids) + 1);
    for (const Id id : ids) inner[id] = true;
    for (const Constraint& constraint : scene.sketch.constraints()) {
      if (ids.size() >= kMostMobiles) return ids;
      if (std::ranges::none_of(constraint.refs, [&](Ref ref) {
            return ref.primitive < inner.size() && inner[ref.primitive];
          })) {
        continue;
      }
      for (const Ref ref : constraint.refs) {
        if (ref.primitive != kOrigin && std::ranges::count(ids, ref.primitive) == 0)
          ids.push_back(ref.primitive);
      }
    }
  }
  return ids;
}

std::vector<Mobile> mobilesOf(const Scene& scene) {
  std::vector<Mobile> mobiles;
  for (const Id id : neighbourhoodOf(scene)) {
    const bool fresh = mobiles.size() >= scene.oldCount && mobiles.size() < scene.ids.size();
    const double reach = reachOf(scene.sketch.shape(id), scene);
    mobiles.push_back({id, fresh ? 1 : kOldMobility, fresh ? reach : 0.7 * reach});
  }
  return mobiles;
}

/// Halves the primitives across their longer extent until each group fits one scene.
void groupByPlace(const Sketch& sketch, std::span<Id> ids, std::vector<std::span<const Id>>& groups) {
  if (ids.size() <= kMostNew) {
    groups.emplace_back(ids);
    return;
  }
  const auto placeOf = [&](Id id) { return boundsOf(sketch.shape(id)).center(); };
  Bounds bounds;
  for (const Id id : ids) bounds.add(placeOf(id));
  const bool wide = bounds.size().x > bounds.size().y;
  std::ranges::stable_sort(ids, {}, [&](Id id) { return wide ? placeOf(id).x : placeOf(id).y; });
  groupByPlace(sketch, ids.first(ids.size() / 2), groups);
  groupByPlace(sketch, ids.subspan(ids.size() / 2), groups);
}

Sketch constrainScene(const Networks& networks, const Scene& scene, Inference inference = Inference::All) {
  std::vector<Proposal> proposals = proposalsFor(networks, scene);
  if (inference == Inference::OwnJoins)
    std::erase_if(proposals, [](const Proposal& p) { return !isJoin(p.constraint); });
  const std::vector<Mobile> mobiles = mobilesOf(scene);
  const Sketch admitted = admit(scene.sketch, mobiles, proposals);
  return inference == Inference::All ? withRegularPolygons(admitted, scene, mobiles) : admitted;
}

}  // namespace

Sketch constrainDrawn(const Networks& networks, Sketch sketch, std::span<const Id> fresh, Handiwork hand,
                      Inference inference) {
  for (size_t done = 0; done < fresh.size(); done += kMostNew) {
    std::vector<Id> old;
    for (const Primitive& primitive : sketch.primitives()) {
      if (primitive.id < fresh[done] && (inference == Inference::All || primitive.id >= fresh.front()))
        old.push_back(primitive.id);
    }
    Scene scene = sceneOf(sketch, fresh.subspan(done, std::min(kMostNew, fresh.size() - done)), old);
    scene.pixel = hand.pixel;
    scene.roughness = hand.roughness;
    sketch = constrainScene(networks, scene, inference);
  }
  return sketch;
}

Sketch constrainSketch(const Networks& networks, const Sketch& sketch) {
  std::vector<Id> ids;
  for (const Primitive& primitive : sketch.primitives()) ids.push_back(primitive.id);
  std::vector<std::span<const Id>> groups;
  if (!ids.empty()) groupByPlace(sketch, ids, groups);
  Sketch result = sketch;
  size_t done = 0;
  for (const std::span<const Id> group : groups) {
    result = constrainScene(networks, sceneOf(result, group, std::span(ids).first(done)));
    done += group.size();
  }
  return result;
}

}  // namespace inkcad
