#include "core/geometry/chain.h"

#include "core/geometry/curves.h"

namespace inkcad {

double turnOf(const Shape& piece) {
  if (const auto* arc = std::get_if<Arc>(&piece)) return arc->sweep();
  return isRound(piece) ? kTau : 0;
}

Shape pieceThrough(Vec2 start, Vec2 end, double turn) {
  constexpr double kLeastTurn = 1e-6;  // The line is then off by a ten-millionth of its length.
  if (std::abs(turn) < kLeastTurn || start == end) return Line{start, end};
  return Arc{start, end, distance(start, end) / 2 * std::tan(turn / 4)};
}

Shape pieceBetween(const Shape& piece, double from, double to) {
  if (from == 0 && to == 1) return piece;
  return pieceThrough(from == 0 ? startOf(piece) : pointAt(piece, from),
                      to == 1 ? endOf(piece) : pointAt(piece, to), (to - from) * turnOf(piece));
}

Shape pinned(const Shape& piece, Vec2 start, Vec2 end) {
  if (start == startOf(piece) && end == endOf(piece)) return piece;
  // The chord of an arc that nearly closes says little of its size.
  if (std::abs(turnOf(piece)) > kPi) return withEnds(piece, start, end);
  // An arc whose ends slide along it keeps its radius.
  const double gained =
      dot(end - endOf(piece), tangentAt(piece, 1)) - dot(start - startOf(piece), tangentAt(piece, 0));
  const double length = lengthOf(piece);
  return pieceThrough(start, end, turnOf(piece) * (std::abs(gained) < length / 2 ? 1 + gained / length : 1));
}

Vec2 nearestTo(const Shape& piece, const Shape& other) {
  // It is at a crossing, at or opposite an end, or on the normal that the two have in common.
  std::vector<Vec2> guides = carrierCrossings(piece, other, 0);
  guides.insert(guides.end(), {startOf(piece), endOf(piece), startOf(other), endOf(other)});
  if (isRound(other)) guides.push_back(circleOf(other).center);
  if (isRound(piece)) {
    const Circle circle = circleOf(piece);
    const Vec2 normal =
        isRound(other) ? unit(circleOf(other).center - circle.center) : leftOf(tangentAt(other, 0));
    guides.insert(guides.end(),
                  {circle.center + normal * circle.radius, circle.center - normal * circle.radius});
  }
  Vec2 nearest;
  double least = Bounds::kFar;
  for (const Vec2 guide : guides) {
    const Vec2 p = pointAt(piece, nearestParameter(piece, guide));
    const double away = distanceTo(other, p);
    if (away < least) nearest = p;
    least = std::min(least, away);
  }
  return nearest;
}

Chain::Chain(std::span<const Shape> pieces) {
  for (const Shape& piece : pieces) {
    if (const auto* circle = std::get_if<Circle>(&piece)) {
      const Vec2 right{circle->radius, 0};
      pieces_.emplace_back(Arc{circle->center + right, circle->center - right, circle->radius});
      pieces_.emplace_back(Arc{circle->center - right, circle->center + right, circle->radius});
    } else {
      pieces_.push_back(piece);
    }
  }
  for (const Shape& piece : pieces_) travelled_.push_back(travelled_.back() + lengthOf(piece));
}

size_t Chain::pieceAt(double along) const {
  return static_cast<size_t>(std::upper_bound(travelled_.begin() + 1, travelled_.end() - 1, along) -
                             travelled_.begin()) -
         1;
}

double Chain::parameterOn(size_t piece, double along) const {
  if (along >= travelled_[piece + 1]) return 1;
  return along <= travelled_[piece]
             ? 0
             : (along - travelled_[piece]) / (travelled_[piece + 1] - travelled_[piece]);
}

Vec2 Chain::pointAt(double along) const {
  if (along > length()) along -= length();
  const size_t piece = pieceAt(along);
  return inkcad::pointAt(pieces_[piece], parameterOn(piece, along));
}

std::vector<Shape> Chain::between(double from, double to) const {
  if (from >= length() && to > length()) return between(from - length(), std::min(to - length(), length()));
  std::vector<Shape> stretch;
  for (size_t i = pieceAt(from); i < pieces_.size() && (stretch.empty() || travelled_[i] < to); ++i)
    stretch.push_back(pieceBetween(pieces_[i], parameterOn(i, from), parameterOn(i, to)));
  if (to > length())
    std::ranges::move(between(0, std::min(to - length(), length())), std::back_inserter(stretch));
  return stretch;
}

}  // namespace inkcad
