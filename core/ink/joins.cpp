#include "core/ink/joins.h"

#include <array>
#include <optional>

#include "core/ink/fit.h"

namespace inkcad {
namespace {

struct Turn {
  size_t from;
  size_t to;
  Vec2 at;
};

/// Which end of the shape is at this place, if any: a pen that doubles back may turn far from both.
std::optional<size_t> endNear(const Shape& shape, Vec2 place) {
  if (!hasEnds(shape)) return {};
  const double t = nearestParameter(shape, place);
  if (t > 0.25 && t < 0.75) return {};
  return t < 0.5 ? 0 : 1;
}

void closeTurns(std::vector<Piece>& pieces, const std::vector<Turn>& turns) {
  std::vector<std::array<std::optional<Vec2>, 2>> ends(pieces.size());
  for (const Turn& turn : turns) {
    const Shape& first = pieces[turn.from].shape;
    const Shape& second = pieces[turn.to].shape;
    const auto firstEnd = endNear(first, turn.at);
    const auto secondEnd = endNear(second, turn.at);
    if (!firstEnd || !secondEnd) continue;
    std::optional<Vec2>& a = ends[turn.from][*firstEnd];
    std::optional<Vec2>& b = ends[turn.to][*secondEnd];
    if (a && b) continue;
    const double reach = std::min({0.3 * lengthOf(first), 0.3 * lengthOf(second),
                                   0.12 * boundsOf(std::array{first, second}).longSide()});
    a = b = a.value_or(b.value_or(meetingPoint(first, second, turn.at, reach)));
  }
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (!ends[i][0] && !ends[i][1]) continue;
    Shape& shape = pieces[i].shape;
    const Shape joined =
        withEnds(shape, ends[i][0].value_or(startOf(shape)), ends[i][1].value_or(endOf(shape)));
    if (!isDegenerate(joined)) shape = joined;
  }
}

}  // namespace

std::vector<Piece> fitPieces(std::span<const Kind> kinds, std::span<const OwnedInk> strokes) {
  std::vector<Piece> pieces(kinds.size());
  std::vector<Turn> turns;
  for (const OwnedInk& stroke : strokes) {
    for (size_t i = 0; i < stroke.samples.size(); ++i) {
      const int owner = stroke.owners[i];
      const int previous = i == 0 ? kStray : stroke.owners[i - 1];
      if (owner == kStray) continue;
      std::vector<Stroke>& ink = pieces[static_cast<size_t>(owner)].ink;
      if (owner != previous) ink.emplace_back();
      if (owner != previous && previous != kStray) {
        turns.push_back({static_cast<size_t>(previous), static_cast<size_t>(owner),
                         lerp(stroke.samples[i - 1].at, stroke.samples[i].at, 0.5)});
      }
      ink.back().push_back(stroke.samples[i]);
    }
  }
  for (size_t i = 0; i < pieces.size(); ++i) {
    std::vector<Stroke>& ink = pieces[i].ink;
    // A spline follows one run of the pen; any other only brushes it.
    if (kinds[i] == Kind::Spline && ink.size() > 1) ink = {std::ranges::max(ink, {}, &Stroke::size)};
    pieces[i].shape = fitShape(kinds[i], pointsOf(ink));
  }
  closeTurns(pieces, turns);
  return pieces;
}

}  // namespace inkcad
