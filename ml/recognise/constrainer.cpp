#include "ml/recognise/constrainer.h"

#include <boost/pending/disjoint_sets.hpp>

#include "core/solver/gate.h"
#include "ml/recognise/polygons.h"

namespace inkcad {
namespace {

constexpr double kOldMobility = 0.05;  // Old geometry gives way 400 times less than new.
constexpr size_t kMostMobiles = 64;

// A pen falls short of a corner or overshoots it by about twice as much as it misses it sideways.
constexpr double kJoinSlide = 1.9;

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
  // A hand errs by a share of what it can see, however far the rest of the sketch reaches.
  constexpr double kWidestView = 1500;  // Pixels.
  return 0.022 * std::min(scene.size, kWidestView * scene.pixel) + 0.035 * boundsOf(shape).longSide() +
         1.2 * scene.roughness;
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

/// Which of the scene's primitives are, or are about to be, joined end to end.
class Outlines {
 public:
  Outlines(const Scene& scene, std::span<const Proposal> proposals)
      : ids_(scene.ids), sets_(scene.ids.size()) {
    for (const Proposal& proposal : proposals) add(proposal.constraint);
    for (const Constraint& constraint : scene.sketch.constraints()) add(constraint);
  }

  bool share(Id a, Id b) { return sets_.find_set(placeOf(a)) == sets_.find_set(placeOf(b)); }

 private:
  size_t placeOf(Id id) const { return static_cast<size_t>(std::ranges::find(ids_, id) - ids_.begin()); }

  void add(const Constraint& constraint) {
    if (!isJoin(constraint)) return;
    const size_t a = placeOf(constraint.refs[0].primitive);
    const size_t b = placeOf(constraint.refs[1].primitive);
    if (std::max(a, b) < ids_.size()) sets_.union_set(a, b);
  }

  std::vector<Id> ids_;
  boost::disjoint_sets_with_storage<> sets_;
};

/// A point may well lie midway between two others by chance. A designer would only say so of two corners of
/// one outline, or of two holes or points of one size.
void dropChanceMidpoints(std::vector<Proposal>& proposals, const Scene& scene) {
  const auto isBetween = [](const Proposal& p) {
    return p.preference == static_cast<int>(Relation::Between);
  };
  if (std::ranges::none_of(proposals, isBetween)) return;
  Outlines outlines(scene, proposals);
  const auto radiusOf = [&](Ref ref) {
    const Shape& shape = scene.sketch.shape(ref.primitive);
    return isRound(shape) ? circleOf(shape).radius : 0;
  };
  std::erase_if(proposals, [&](const Proposal& proposal) {
    if (!isBetween(proposal)) return false;
    const Ref a = proposal.constraint.refs[1];
    const Ref b = proposal.constraint.refs[2];
    if (outlines.share(a.primitive, b.primitive)) return false;
    return isEnd(a) || isEnd(b) || std::abs(radiusOf(a) - radiusOf(b)) > 0.2 * (radiusOf(a) + radiusOf(b));
  });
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
    const double leeway = join ? 2.6 : (sureness > kSure ? 1.5 : 1);
    ranked.push_back(
        {sureness + (join ? kSure : 0),
         {worded(candidates[i].constraint), leeway, static_cast<int>(relation), join ? kJoinSlide : 1}});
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
  dropChanceMidpoints(proposals, scene);
  if (inference == Inference::OwnJoins)
    std::erase_if(proposals, [](const Proposal& p) { return !isJoin(p.constraint); });
  const std::vector<Mobile> mobiles = mobilesOf(scene);
  const Sketch admitted = admit(scene.sketch, mobiles, proposals);
  return inference == Inference::All ? withRegularPolygons(admitted, scene, mobiles) : admitted;
}

/// Where `next` was drawn with the very same end as `settled`, it follows that end to where it is now.
void followEnds(Sketch& sketch, const Sketch& drawn, Id settled, Id next) {
  if (!hasEnds(drawn.shape(settled)) || !hasEnds(drawn.shape(next))) return;
  const auto place = [&](Part own) {
    for (const Part end : {Part::Start, Part::End}) {
      if (drawn.position({settled, end}) == drawn.position({next, own}))
        return sketch.position({settled, end});
    }
    return sketch.position({next, own});
  };
  const Shape moved = withEnds(sketch.shape(next), place(Part::Start), place(Part::End));
  if (!isDegenerate(moved)) sketch.setShape(next, moved);
}

}  // namespace

Sketch constrainDrawn(const Networks& networks, Sketch sketch, std::span<const Id> fresh, Handiwork hand,
                      Inference inference) {
  const Sketch drawn = sketch;
  for (size_t done = 0; done < fresh.size(); done += kMostNew) {
    if (done > 0) followEnds(sketch, drawn, fresh[done - 1], fresh[done]);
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
