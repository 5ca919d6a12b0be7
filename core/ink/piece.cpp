#include "core/ink/piece.h"

namespace inkcad {
namespace {

double sizeOf(const Piece& piece) { return boundsOf(piece.shape).longSide(); }

/// Whether `a`, carried on past one of its ends, meets `b` running the same way.
bool runsInto(const Piece& a, const Piece& b, double reach) {
  if (!hasEnds(a.shape)) return false;
  // Short dashes point less surely, and turn more on a small circle.
  const double widestKink = radians(std::min(lengthOf(a.shape), lengthOf(b.shape)) < kLongestDash ? 50 : 35);
  return std::ranges::any_of(std::initializer_list<double>{0, 1}, [&](double t) {
    const Vec2 end = pointAt(a.shape, t);
    const Vec2 outward = tangentAt(a.shape, t) * (2 * t - 1);
    const double nearest = nearestParameter(b.shape, end);
    const Vec2 gap = pointAt(b.shape, nearest) - end;
    return norm(gap) < reach &&
           std::abs(cross(outward, tangentAt(b.shape, nearest))) < std::sin(widestKink) &&
           std::abs(cross(outward, gap)) < 0.45 * reach;
  });
}

bool goesOver(const Piece& a, const Piece& b, double reach) {
  return std::ranges::all_of(std::initializer_list<double>{0.1, 0.3, 0.5, 0.7, 0.9},
                             [&](double t) { return distanceTo(b.shape, pointAt(a.shape, t)) < reach; });
}

}  // namespace

double roughnessOf(std::span<const Piece> pieces) {
  double sum = 0;
  double count = 0;
  for (const Piece& piece : pieces) {
    for (const Vec2 p : pointsOf(piece.ink)) {
      sum += std::pow(distanceTo(piece.shape, p), 2);
      ++count;
    }
  }
  return count > 0 ? std::sqrt(sum / count) : 0;
}

bool mayContinue(const Piece& a, const Piece& b) {
  const auto isPlainCurve = [](const Shape& shape) { return isLine(shape) || isRound(shape); };
  if (!isPlainCurve(a.shape) || !isPlainCurve(b.shape)) return false;
  const double smaller = std::min(sizeOf(a), sizeOf(b));
  const double slip = 3 + 0.06 * std::min(std::max(sizeOf(a), sizeOf(b)), 3 * smaller);
  return runsInto(a, b, 1.6 * slip) || runsInto(b, a, 1.6 * slip) || goesOver(a, b, slip) ||
         goesOver(b, a, slip);
}

bool mayBeNextDash(const Piece& earlier, const Piece& dash) {
  const auto isDash = [](const Piece& piece) {
    return piece.wholeStroke && hasEnds(piece.shape) && !isSpline(piece.shape) &&
           sizeOf(piece) < kLongestDash;
  };
  if (!isDash(dash) || !(isDash(earlier) || earlier.construction)) return false;
  const double reach = 6 + 1.8 * std::min(sizeOf(earlier), sizeOf(dash));
  return runsInto(earlier, dash, reach) || runsInto(dash, earlier, reach);
}

}  // namespace inkcad
