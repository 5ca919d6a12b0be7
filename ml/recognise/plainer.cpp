#include "ml/recognise/plainer.h"

#include "core/ink/fit.h"

namespace inkcad {
namespace {

// Lengths are screen pixels.
constexpr double kHasty = 0.007;  // Roughness, as a share of the stroke's size.
constexpr double kLongestCurl = 24;
constexpr double kPixelNoise = 2.6;  // What a small loop is off by, however careful the hand.

/// The pieces that own ink, in the order drawn.
std::vector<int> ownersIn(const Reading& reading) {
  std::vector<int> order;
  for (const int owner : reading.strokes.front().owners) {
    if (owner != kStray && std::ranges::count(order, owner) == 0) order.push_back(owner);
  }
  return order;
}

void merge(Reading& reading, std::span<const int> owners, Kind kind) {
  for (const int owner : owners) std::ranges::replace(reading.strokes.front().owners, owner, owners.front());
  reading.kinds[owners.front()] = kind;
}

std::vector<Vec2> inkOf(const std::vector<Piece>& pieces, std::span<const int> owners) {
  std::vector<Vec2> points;
  for (const int owner : owners) std::ranges::copy(pointsOf(pieces[owner].ink), std::back_inserter(points));
  return points;
}

double roughnessAmong(const std::vector<Piece>& pieces, std::span<const int> owners) {
  std::vector<Piece> some;
  for (const int owner : owners) some.push_back(pieces[owner]);
  return roughnessOf(some);
}

/// A flat stretch or a second lap of a circle is still that circle.
void absorbIntoCircles(Reading& reading, bool onlyLaps) {
  const std::vector<Piece> pieces = reading.pieces();
  for (const int round : ownersIn(reading)) {
    const auto* circle = std::get_if<Circle>(&pieces[round].shape);
    for (const int other : circle != nullptr ? ownersIn(reading) : std::vector<int>{}) {
      if (other == round || (onlyLaps && hasEnds(pieces[other].shape)) ||
          std::ranges::count(reading.strokes.front().owners, round) == 0)
        continue;
      if (fitError(*circle, pointsOf(pieces[other].ink)) < 0.25 * circle->radius)
        merge(reading, std::array{round, other}, Kind::Circle);
    }
  }
}

void dropSlivers(Reading& reading) {
  const std::vector<Piece> pieces = reading.pieces();
  const std::vector<int> order = ownersIn(reading);
  if (order.size() < 2) return;
  const double size = boundsOf(reading.strokes.front().samples).longSide();
  for (const int end : {order.front(), order.back()}) {
    const Piece& piece = pieces[end];
    const double longest = isRound(piece.shape) ? std::min(0.3 * size, kLongestCurl)
                                                : std::min(0.1 * size, 6 * roughnessOf(pieces));
    if (piece.ink.size() == 1 && hasEnds(piece.shape) && boundsOf(piece.ink).longSide() < longest) {
      std::ranges::replace(reading.strokes.front().owners, end, kStray);
    }
  }
}

/// Corners are what tell a polygon from a circle, so a loop of lines alone is left as it is.
void roundOffLoop(Reading& reading) {
  const std::vector<Piece> pieces = reading.pieces();
  const std::vector<int> order = ownersIn(reading);
  if (order.size() > 8 ||
      std::ranges::none_of(order, [&](int owner) { return isRound(pieces[owner].shape); }))
    return;
  const std::vector<Vec2> ink = inkOf(pieces, order);
  const Shape fit = fitShape(Kind::Arc, ink);
  const auto* arc = std::get_if<Arc>(&fit);
  if (arc == nullptr || arc->sweep() < radians(order.size() == 1 ? 335 : 320)) return;
  const double error = fitError(fit, ink);
  const double allowed = std::max(kPixelNoise, 3 * roughnessAmong(pieces, order));
  if (error < std::min(allowed, 0.24 * arc->radius())) merge(reading, order, Kind::Circle);
}

void joinArcs(Reading& reading) {
  std::vector<Piece> pieces = reading.pieces();
  std::vector<int> order = ownersIn(reading);
  for (size_t i = 1; i < order.size(); ++i) {
    const std::array pair{order[i - 1], order[i]};
    const auto isArc = [&](int owner) { return kindOf(pieces[owner].shape) == Kind::Arc; };
    if (std::ranges::none_of(pair, isArc) || !mayContinue(pieces[pair[0]], pieces[pair[1]])) continue;
    const std::vector<Vec2> ink = inkOf(pieces, pair);
    const Shape fit = fitShape(Kind::Arc, ink);
    const auto* arc = std::get_if<Arc>(&fit);
    const double error = fitError(fit, ink);
    if (arc != nullptr && arc->sweep() > radians(70) && error < 2.5 * roughnessAmong(pieces, pair) &&
        error < 0.035 * boundsOf(ink).longSide() &&
        lengthOf(fit) > 0.85 * (lengthOf(pieces[pair[0]].shape) + lengthOf(pieces[pair[1]].shape))) {
      merge(reading, pair, Kind::Arc);
      pieces = reading.pieces();
      order = ownersIn(reading);
      --i;
    }
  }
}

}  // namespace

void makePlainer(Reading& reading) {
  constexpr size_t kRichest = 14;  // A stroke of more was drawn with care.
  const size_t count = ownersIn(reading).size();
  if (count == 0 || count > kRichest) return;
  if (std::ranges::count(reading.kinds, Kind::Spline) > 0) {
    dropSlivers(reading);
    return;
  }
  roundOffLoop(reading);
  // A careful hand means its smallest fillet and its shortest side.
  const bool careful =
      roughnessOf(reading.pieces()) < kHasty * boundsOf(reading.strokes.front().samples).longSide();
  if (std::ranges::count(reading.kinds, Kind::Circle) > 0) absorbIntoCircles(reading, careful);
  if (careful) return;
  dropSlivers(reading);
  joinArcs(reading);
  roundOffLoop(reading);
}

}  // namespace inkcad
