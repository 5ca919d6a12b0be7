#include "ml/recognise/continuation.h"

#include "core/ink/fit.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

constexpr int kMostSecondLooks = 4;  // For one stroke; each is a pass of the network.
constexpr size_t kMostContinued = 5;

/// Two lines side by side are a thin wall, unless they are closer than this hand can tell apart.
/// Losing a line costs more than doubling one.
bool standsApart(const Piece& a, const Piece& b) {
  const bool aShorter = lengthOf(a.shape) < lengthOf(b.shape);
  const Shape& shorter = aShorter ? a.shape : b.shape;
  const Shape& longer = aShorter ? b.shape : a.shape;
  double gaps = 0;
  int beside = 0;
  for (const double t : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    const double nearest = nearestParameter(longer, pointAt(shorter, t));
    if (nearest == 0 || nearest == 1) continue;
    gaps += distanceTo(longer, pointAt(shorter, t));
    ++beside;
  }
  return beside >= 3 && gaps / beside > 5 + 1.5 * std::max(roughnessOf({&a, 1}), roughnessOf({&b, 1}));
}

/// The members that the piece may carry on. Dashes come one straight after another, and those not yet
/// known as such are followed back.
std::vector<size_t> continuedBy(const Piece& piece, const std::vector<GroupMember>& group) {
  std::vector<size_t> found;
  const Piece* dash = &piece;
  // A row of dashes that grazes a solid curve is no second pass over it.
  const bool amidDashes =
      !group.empty() && group.back().piece->construction && mayBeNextDash(*group.back().piece, piece);
  for (size_t i = group.size(); i-- > 0 && found.size() < kMostContinued;) {
    const Piece& other = *group[i].piece;
    dash = dash != nullptr && mayBeNextDash(other, *dash) ? &other : nullptr;
    // A long stroke over a dashed curve is a solid one on top of it, and no further dash.
    const bool overDashes =
        other.construction && dash == nullptr && lengthOf(piece.shape) > 0.3 * lengthOf(other.shape);
    if ((dash != nullptr || mayContinue(piece, other)) && !overDashes &&
        (other.construction || !amidDashes) && !standsApart(piece, other))
      found.push_back(i);
  }
  return found;
}

/// Two short lines with a gap may be the edges of a notch, which must not drop out of the cut.
bool areSurelyDashes(const std::vector<const Piece*>& parts) {
  constexpr double kPlainDash = 35;  // Pixels.
  if (!std::ranges::all_of(parts,
                           [](const Piece* part) { return part->wholeStroke || part->construction; })) {
    return false;
  }
  return parts.size() > 2 || parts.back()->construction ||
         std::ranges::all_of(parts, [](const Piece* part) { return lengthOf(part->shape) < kPlainDash; });
}

/// The primitive that owns most of these strokes' samples, or `kStray`.
int ownerOf(std::span<const OwnedInk> strokes) {
  std::vector<int> owners;
  for (const OwnedInk& stroke : strokes) {
    owners.insert(owners.end(), stroke.owners.begin(), stroke.owners.end());
  }
  std::ranges::sort(owners);
  const int median = owners[owners.size() / 2];
  return 3 * std::ranges::count(owners, median) >= 2 * std::ssize(owners) ? median : kStray;
}

/// A small piece beside a large one is a few pixels of their window, where a fillet could pass for
/// more of the line. What was seen at its own scale must agree.
bool couldBePartOf(const Piece& part, const Shape& whole) {
  constexpr double kTiny = 10;  // Pixels; too few to show a direction.
  if (kindOf(whole) == Kind::Point || kindOf(part.shape) == Kind::Point) return false;
  if (part.construction || lengthOf(part.shape) < kTiny) return true;
  if (kindOf(part.shape) == Kind::Circle) {
    return kindOf(whole) == Kind::Circle && circleOf(whole).radius < 1.5 * circleOf(part.shape).radius;
  }
  return std::ranges::all_of(std::initializer_list<double>{0.1, 0.9}, [&](double t) {
    const Vec2 there = tangentAt(whole, nearestParameter(whole, pointAt(part.shape, t)));
    return std::abs(cross(there, tangentAt(part.shape, t))) < 0.5;
  });
}

bool onlyRetraces(const Piece& merged, const Piece& earlier) {
  return kindOf(merged.shape) == kindOf(earlier.shape) && !merged.construction && !earlier.construction &&
         (kindOf(merged.shape) == Kind::Circle ||
          lengthOf(merged.shape) < 1.04 * lengthOf(earlier.shape) + 2);
}

/// The parts' outer ends may be corners shared with other pieces, and must stay where they are.
Shape withEndsOf(const Shape& merged, const std::vector<const Piece*>& parts) {
  if (!hasEnds(merged)) return merged;
  const auto nearestEnd = [&](Vec2 end) {
    Vec2 nearest = end;
    double least = 0.1 * lengthOf(merged);
    for (const Piece* part : parts) {
      for (const Vec2 other : {startOf(part->shape), endOf(part->shape)}) {
        if (part->construction || distance(other, end) >= least) continue;
        least = distance(other, end);
        nearest = other;
      }
    }
    return nearest;
  };
  const Shape moved = withEnds(merged, nearestEnd(startOf(merged)), nearestEnd(endOf(merged)));
  return isDegenerate(moved) ? merged : moved;
}

/// Reads the piece together with what it may continue. Returns whether the group took it in.
bool merge(const Networks& networks, const Piece& piece, const std::vector<size_t>& continued,
           std::vector<GroupMember>& group) {
  std::vector<Stroke> ink = piece.ink;
  for (const size_t i : continued) {
    ink.insert(ink.end(), group[i].piece->ink.begin(), group[i].piece->ink.end());
  }
  const Reading reading = readWindow(networks, ink);
  std::span<const OwnedInk> owned = reading.strokes;
  const int owner = ownerOf(owned.first(piece.ink.size()));
  if (owner == kStray) return false;
  Piece merged = reading.pieces()[static_cast<size_t>(owner)];
  if (isDegenerate(merged.shape) || !(merged.construction || couldBePartOf(piece, merged.shape))) {
    return false;
  }

  std::vector<const Piece*> parts{&piece};
  std::vector<size_t> absorbed;
  owned = owned.subspan(piece.ink.size());
  for (const size_t i : continued) {
    const Piece& other = *group[i].piece;
    if (ownerOf(owned.first(other.ink.size())) == owner &&
        (merged.construction || couldBePartOf(other, merged.shape))) {
      absorbed.push_back(i);
      parts.push_back(&other);
    }
    owned = owned.subspan(other.ink.size());
  }
  if (absorbed.empty() || (merged.construction && !areSurelyDashes(parts))) return false;
  if (absorbed.size() == 1 && onlyRetraces(merged, *parts.back())) return true;

  merged.ink.clear();
  for (const Piece* part : parts) merged.ink.insert(merged.ink.end(), part->ink.begin(), part->ink.end());
  merged.shape = fitShape(kindOf(merged.shape), pointsOf(merged.ink));
  if (!merged.construction) merged.shape = withEndsOf(merged.shape, parts);
  std::ranges::sort(absorbed, std::greater{});
  for (const size_t i : absorbed) group.erase(group.begin() + static_cast<std::ptrdiff_t>(i));
  group.push_back({std::make_shared<const Piece>(std::move(merged))});
  return true;
}

}  // namespace

void addToGroup(const Networks& networks, std::vector<Piece> pieces, std::vector<GroupMember>& group) {
  std::vector<GroupMember> separate;
  int looks = 0;
  for (Piece& piece : pieces) {
    const std::vector<size_t> continued = continuedBy(piece, group);
    const bool merged =
        !continued.empty() && looks++ < kMostSecondLooks && merge(networks, piece, continued, group);
    if (!merged) separate.push_back({std::make_shared<const Piece>(std::move(piece))});
  }
  std::ranges::move(separate, std::back_inserter(group));
}

}  // namespace inkcad
