#include "ml/recognise/continuation.h"

#include "core/ink/fit.h"

namespace inkcad {
namespace {

constexpr int kMostSecondLooks = 4;  // For one stroke; each is a pass of the network.
constexpr size_t kMostContinued = 5;
constexpr double kWidestMiss = 14;  // Raster pixels; the network places the ends of long arcs only so well.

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

/// A corner that the pen turned, or closed a loop at, is the end of its sides. A stroke that runs on from
/// there is another line, or the outline would be opened.
bool runsOnFromCorner(const Piece& piece, const Piece& side, const std::vector<GroupMember>& group) {
  if (side.wholeStroke || side.construction || !hasEnds(side.shape)) return false;
  const double t = nearestParameter(side.shape, pointAt(piece.shape, 0.5));
  if (t > 0 && t < 1) return false;
  const Vec2 end = pointAt(side.shape, t);
  return std::ranges::any_of(group, [&](const GroupMember& member) {
    const Shape& other = member.piece->shape;
    return member.piece.get() != &side && !member.piece->wholeStroke && hasEnds(other) &&
           std::min(distance(startOf(other), end), distance(endOf(other), end)) < 0.05 * lengthOf(side.shape);
  });
}

/// Whether a dab or a tick lies in the gap between two dashes, as in a dash-dot line.
bool isDotBetween(const Piece& earlier, const Piece& dot, const Piece& dash) {
  if (!dot.wholeStroke || boundsOf(dot.shape).longSide() > 0.5 * lengthOf(dash.shape) ||
      !mayBeNextDash(earlier, dash))
    return false;
  const Vec2 at = boundsOf(dot.shape).center();
  const auto nearestOn = [&](const Piece& piece) {
    return pointAt(piece.shape, nearestParameter(piece.shape, at));
  };
  const Line gap{nearestOn(earlier), nearestOn(dash)};
  return lengthOf(gap) > 0 && distance(at, pointAt(gap, 0.5)) < 0.4 * lengthOf(gap);
}

/// The members that the piece may carry on. Dashes come one straight after another, maybe with dots between,
/// and those not yet known as such are followed back.
std::vector<size_t> continuedBy(const Piece& piece, const std::vector<GroupMember>& group) {
  std::vector<size_t> found;
  const Piece* dash = &piece;
  bool amidDashes = false;  // A row of dashes that grazes a solid curve is no second pass over it.
  for (size_t i = group.size(); i-- > 0 && found.size() < kMostContinued;) {
    const Piece& other = *group[i].piece;
    if (dash != nullptr && i > 0 && isDotBetween(*group[i - 1].piece, other, *dash)) {
      found.push_back(i);
      continue;
    }
    dash = dash != nullptr && mayBeNextDash(other, *dash) ? &other : nullptr;
    amidDashes = amidDashes || (dash != nullptr && other.construction);
    // A long stroke over a dashed curve is a solid one on top of it, and no further dash.
    const bool overDashes =
        other.construction && dash == nullptr && lengthOf(piece.shape) > 0.3 * lengthOf(other.shape);
    if ((dash != nullptr || mayContinue(piece, other)) && !overDashes &&
        (other.construction || !amidDashes) && !standsApart(piece, other) &&
        !runsOnFromCorner(piece, other, group))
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

/// The primitives that the network sees in some pieces together.
class SecondLook {
 public:
  SecondLook(const Networks& networks, const std::vector<Stroke>& ink) : window_(boundsOf(ink)) {
    for (const Guess& guess : pooled(networks.guess(ink, window_))) {
      if (guess.presence < 0.5 && !seen_.empty()) break;
      seen_.push_back(
          {mapped(guess.shape(), [&](Vec2 p) { return window_.toScreen(p); }), guess.construction > 0.5});
    }
  }

  /// The one that the piece lies along, if any.
  const Primitive* ownerOf(const Piece& piece) const {
    const std::vector<Vec2> ink = pointsOf(piece.ink);
    const auto misfit = [&](const Primitive& primitive) { return fitError(primitive.shape, ink); };
    const auto nearest = std::ranges::min_element(seen_, {}, misfit);
    return nearest != seen_.end() && misfit(*nearest) < kWidestMiss * window_.pixel() ? &*nearest : nullptr;
  }

 private:
  Window window_;
  std::vector<Primitive> seen_;
};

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
  const SecondLook look(networks, ink);
  const Primitive* owner = look.ownerOf(piece);
  if (owner == nullptr || isSpline(owner->shape)) return false;
  // The gaps of a dash-dot line may be too narrow to show in a window, and a solid curve has none.
  const bool apart = std::ranges::none_of(continued, [&](size_t i) {
    return !group[i].piece->construction && mayContinue(piece, *group[i].piece);
  });
  const bool dashed =
      owner->construction || (apart && (continued.size() > 1 || group[continued[0]].piece->construction));
  const auto belongs = [&](const Piece& part) {
    return look.ownerOf(part) == owner && (dashed || couldBePartOf(part, owner->shape));
  };
  if ((apart && !dashed) || !belongs(piece)) return false;

  Piece merged{.construction = dashed, .ink = piece.ink};
  std::vector<const Piece*> parts{&piece};
  std::vector<size_t> absorbed;
  for (const size_t i : continued) {
    const Piece& other = *group[i].piece;
    if (!belongs(other)) continue;
    absorbed.push_back(i);
    parts.push_back(&other);
    merged.ink.insert(merged.ink.end(), other.ink.begin(), other.ink.end());
  }
  merged.shape = fitShape(kindOf(owner->shape), pointsOf(merged.ink));
  if (absorbed.empty() || isDegenerate(merged.shape) || (merged.construction && !areSurelyDashes(parts)))
    return false;
  if (absorbed.size() == 1 && onlyRetraces(merged, *parts.back())) return true;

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
