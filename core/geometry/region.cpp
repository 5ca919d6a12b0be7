#include "core/geometry/region.h"

namespace inkcad {

Region::Region(std::span<const Shape> loop) : loop_(loop), boxes_(4 * loop.size()) { build(1, loop); }

Bounds Region::build(size_t node, std::span<const Shape> run) {
  if (run.size() == 1) return boxes_[node] = boundsOf(run.front());
  boxes_[node] = build(2 * node, run.first(run.size() / 2));
  boxes_[node].add(build(2 * node + 1, run.subspan(run.size() / 2)));
  return boxes_[node];
}

double Region::turnSeen(size_t node, std::span<const Shape> run, Vec2 p) const {
  // From outside its box, a run of curves turns as far as its chord does.
  const double chord = angleBetween(startOf(run.front()) - p, endOf(run.back()) - p);
  if (boxes_[node].gapTo({p, p}) != Vec2{}) return chord;
  if (run.size() > 1)
    return turnSeen(2 * node, run.first(run.size() / 2), p) +
           turnSeen(2 * node + 1, run.subspan(run.size() / 2), p);
  const Shape& shape = run.front();
  if (const auto* spline = std::get_if<Spline>(&shape)) {
    const std::vector<Vec2>& outline = spline->outline();
    double turn = 0;
    for (size_t i = 1; i < outline.size(); ++i) turn += angleBetween(outline[i - 1] - p, outline[i] - p);
    return turn;
  }
  if (!isRound(shape) || distance(p, circleOf(shape).center) >= circleOf(shape).radius) return chord;
  // From inside its circle, an arc is always seen to turn its own way.
  const auto* arc = std::get_if<Arc>(&shape);
  if (arc == nullptr) return kTau;
  return arc->height > 0 ? positiveAngle(chord) : -positiveAngle(-chord);
}

bool Region::contains(Vec2 p) const { return std::abs(turnSeen(1, loop_, p)) > kPi; }

}  // namespace inkcad
