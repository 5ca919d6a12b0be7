#include "ml/relations/candidates.h"

#include <array>

#include "core/solver/equations.h"

namespace inkcad {
namespace {

using enum Relation;

struct Rule {
  ConstraintType type;
  double widestGap;  ///< As a share of the scene's size.
  size_t most;       ///< For each new primitive; those that are nearest to holding are kept.
};

/// In the order of `Relation`.
constexpr std::array<Rule, kRelationCount> kRules{{{ConstraintType::Coincident, 0.24, 6},
                                                   {ConstraintType::Horizontal, 0.25, 1},
                                                   {ConstraintType::Vertical, 0.25, 1},
                                                   {ConstraintType::Midpoint, 0.07, 4},
                                                   {ConstraintType::Coincident, 0.1, 8},
                                                   {ConstraintType::Coincident, 0.09, 6},
                                                   {ConstraintType::Tangent, 0.08, 6},
                                                   {ConstraintType::Tangent, 0.08, 4},
                                                   {ConstraintType::Coincident, 0.06, 3},
                                                   {ConstraintType::Equal, 0.07, 6},
                                                   {ConstraintType::Perpendicular, 0.15, 5},
                                                   {ConstraintType::Parallel, 0.15, 5},
                                                   {ConstraintType::Midpoint, 0.055, 6},
                                                   {ConstraintType::Symmetric, 0.06, 4},
                                                   {ConstraintType::Equal, 0.075, 5},
                                                   {ConstraintType::Horizontal, 0.05, 7},
                                                   {ConstraintType::Vertical, 0.05, 7}}};

struct Site {
  Ref ref;
  Vec2 at;
  bool fresh = false;
  bool central = false;   ///< A centre or a lone point, and not an end.
  std::vector<Id> endOf;  ///< The curves that end exactly here.

  bool ends(Id curve) const { return std::ranges::count(endOf, curve) > 0; }
};

struct Curve {
  Ref ref;
  Shape shape;
  bool fresh = false;
  bool construction = false;
};

class Finder {
 public:
  explicit Finder(const Scene& scene) : scene_(scene) {
    for (size_t i = 0; i < scene.ids.size(); ++i) {
      add(*scene.sketch.findPrimitive(scene.ids[i]), i >= scene.oldCount);
    }
  }

  std::vector<Candidate> find() {
    for (size_t i = 0; i < sites_.size(); ++i) {
      for (size_t k = 0; k < i; ++k) relate(sites_[k], sites_[i]);
      for (const Curve& curve : curves_) relate(sites_[i], curve);
    }
    for (size_t i = 0; i < curves_.size(); ++i) {
      for (size_t k = 0; k < i && curves_[i].fresh; ++k) relate(curves_[k], curves_[i]);
      if (!curves_[i].fresh || isRound(curves_[i].shape)) continue;
      offer(HorizontalLine, {curves_[i].ref});
      offer(VerticalLine, {curves_[i].ref});
    }
    for (size_t i = 0; i < splineEnds_.size(); ++i) {
      for (const Curve& other : curves_) relateEnd(splineEnds_[i], other);
      for (size_t k = 0; k < i; ++k) relateEnd(splineEnds_[i], splineEnds_[k]);
    }
    std::vector<Candidate> all;
    for (size_t relation = 0; relation < found_.size(); ++relation) {
      std::ranges::stable_sort(found_[relation], {}, &Candidate::gap);
      const size_t most = kRules[relation].most * (scene_.ids.size() - scene_.oldCount + 1);
      std::ranges::move(found_[relation] | std::views::take(most), std::back_inserter(all));
    }
    return all;
  }

 private:
  void add(const Primitive& primitive, bool fresh) {
    const Shape& shape = primitive.shape;
    if (isLine(shape) || isRound(shape))
      curves_.push_back({{primitive.id}, shape, fresh, primitive.construction});
    for (const Ref end : isSpline(shape) ? pointsOf(primitive.id, shape) : std::vector<Ref>{})
      splineEnds_.push_back({end, Point{positionOf(shape, end.part)}, fresh});
    for (const Part part : {Part::Whole, Part::Start, Part::End, Part::Center}) {
      if (!hasPart(shape, part) || roleOf(shape, part) != Role::Point) continue;
      const Site site{{primitive.id, part},
                      positionOf(shape, part),
                      fresh,
                      part == Part::Whole || part == Part::Center,
                      {}};
      auto twin = std::ranges::find_if(
          sites_, [&](const Site& other) { return distance(other.at, site.at) < 1e-8 * scene_.size; });
      if (twin == sites_.end()) {
        twin = sites_.insert(twin, site);
      } else if (fresh) {
        offer(Join, {twin->ref, site.ref});
      }
      twin->central = twin->central || site.central;
      if (!site.central) twin->endOf.push_back(primitive.id);
    }
  }

  double widest(Relation relation) const {
    return kRules.at(static_cast<size_t>(relation)).widestGap * scene_.size;
  }

  void offer(Relation relation, std::vector<Ref> refs) {
    Candidate candidate{relation, {kRules.at(static_cast<size_t>(relation)).type, std::move(refs)}};
    const Residuals residuals = Equations(scene_.sketch, candidate.constraint).residuals();
    candidate.gap = std::hypot(residuals.rows[0], residuals.rows[1]);
    if (residuals.angular) {
      double shortest = Bounds::kFar;
      for (const Ref ref : candidate.constraint.refs) {
        // Only the last of a spline has a say in how it ends.
        shortest = std::min(shortest, lengthOf(scene_.sketch.shape(ref.primitive)) * (isEnd(ref) ? 0.1 : 1));
      }
      candidate.angle = candidate.gap;
      candidate.gap = candidate.angle * shortest;
      // Only a very short line can be far off in direction and still mean it.
      const bool single = candidate.constraint.refs.size() == 1;
      if (candidate.angle > 0.35 &&
          (candidate.gap > 0.06 * scene_.size || (!single && candidate.angle > 0.6))) {
        return;
      }
    }
    if (candidate.gap <= widest(relation)) {
      found_.at(static_cast<size_t>(relation)).push_back(std::move(candidate));
    }
  }

  void relate(const Site& a, const Site& b) {
    const Vec2 gap = b.at - a.at;
    const auto spans = [&](const Curve& curve) {
      return a.ends(curve.ref.primitive) && b.ends(curve.ref.primitive);
    };
    const auto spanning = std::ranges::find_if(curves_, spans);
    const bool fresh = a.fresh || b.fresh;
    const bool ownCentre = a.ref.primitive == b.ref.primitive && (a.central || b.central);
    // Only ends are missed widely, and only by a hand.
    const double widestJoin = widest(Join) * (scene_.pixel > 0 && !a.central && !b.central ? 1 : 0.42);
    if (fresh && spanning == curves_.end() && !ownCentre && norm(gap) < widestJoin) {
      offer(Join, {a.ref, b.ref});
    }
    if (fresh && (spanning == curves_.end() || isRound(spanning->shape)) && norm(gap) > 0.04 * scene_.size) {
      if (std::abs(gap.y) < std::min(widest(HorizontalPoints), 0.6 * std::abs(gap.x))) {
        offer(HorizontalPoints, {a.ref, b.ref});
      }
      if (std::abs(gap.x) < std::min(widest(VerticalPoints), 0.6 * std::abs(gap.y))) {
        offer(VerticalPoints, {a.ref, b.ref});
      }
    }
    if (norm(gap) < 0.1 * scene_.size) return;
    const Vec2 middle = lerp(a.at, b.at, 0.5);
    for (const Site& site : sites_) {
      const bool near =
          site.central && distance(site.at, middle) < std::min(widest(Between), 0.2 * norm(gap));
      if (near && (fresh || site.fresh) && a.central == b.central) offer(Between, {site.ref, a.ref, b.ref});
    }
    for (const Curve& axis : curves_) {
      if (!axis.construction || isRound(axis.shape) || !(fresh || axis.fresh) || a.central != b.central) {
        continue;
      }
      if (distance(projectOnCarrier(axis.shape, a.at), middle) < widest(Symmetric)) {
        offer(Symmetric, {a.ref, b.ref, axis.ref});
      }
    }
  }

  void relate(const Site& site, const Curve& curve) {
    const Id id = curve.ref.primitive;
    if (!(site.fresh || curve.fresh) || site.ref.primitive == id || site.ends(id)) return;
    // Lone points and centres are also put where a curve would run if it went on.
    if (site.central || distanceTo(curve.shape, site.at) < 1.2 * widest(OnLine)) {
      offer(isRound(curve.shape) ? OnRound : OnLine, {site.ref, curve.ref});
    }
    if (hasEnds(curve.shape) && distance(site.at, pointAt(curve.shape, 0.5)) <
                                    std::min(widest(Midpoint), 0.3 * lengthOf(curve.shape))) {
      offer(Midpoint, {site.ref, curve.ref});
    }
  }

  void relate(const Curve& a, const Curve& b) {
    if (isRound(a.shape) && isRound(b.shape)) {
      offer(TangentRounds, {a.ref, b.ref});
      offer(EqualRounds, {a.ref, b.ref});
    } else if (isRound(a.shape) || isRound(b.shape)) {
      const Shape& line = isRound(a.shape) ? b.shape : a.shape;
      const Shape& round = isRound(a.shape) ? a.shape : b.shape;
      const Vec2 touch = pointAt(line, nearestParameter(line, circleOf(round).center));
      const double endGap = std::min(distanceTo(line, startOf(round)), distanceTo(line, endOf(round)));
      if (std::min(distanceTo(round, touch), endGap) < 0.12 * scene_.size) offer(TangentLine, {a.ref, b.ref});
    } else {
      for (const Relation relation : {Perpendicular, Parallel, EqualLines}) offer(relation, {a.ref, b.ref});
      // The shorter line is measured against the longer, whose direction is the surer.
      const bool aLonger = lengthOf(a.shape) > lengthOf(b.shape);
      if (std::abs(cross(tangentAt(a.shape, 0), tangentAt(b.shape, 0))) < 0.3) {
        offer(Collinear, {aLonger ? a.ref : b.ref, aLonger ? b.ref : a.ref});
      }
    }
  }

  void relateEnd(const Curve& end, const Curve& other) {
    if ((end.fresh || other.fresh) && distanceTo(other.shape, startOf(end.shape)) < 0.08 * scene_.size)
      offer(isLine(other.shape) ? TangentLine : TangentRounds, {end.ref, other.ref});
  }

  const Scene& scene_;
  std::vector<Site> sites_;
  std::vector<Curve> curves_;  ///< Lines and rounds.
  std::vector<Curve> splineEnds_;
  std::array<std::vector<Candidate>, kRelationCount> found_;
};

}  // namespace

std::vector<Candidate> candidatesIn(const Scene& scene) { return Finder(scene).find(); }

}  // namespace inkcad
