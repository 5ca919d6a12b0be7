#include "core/geometry/offset.h"

#include "core/geometry/box_index.h"
#include "core/geometry/chain.h"
#include "core/geometry/curves.h"
#include "core/geometry/region.h"

namespace inkcad {
namespace {

/// A piece of the offset, with the stretch of the loop that it runs beside.
struct Slice {
  Shape shape;
  double from = 0;
  double to = 0;
};

/// To the left, from one piece to the next.
double turnBetween(const Shape& in, const Shape& out) {
  constexpr double kCusp = 0.05;  // Radians: well above the tilt that closing a gap gives a piece.
  const double turn = angleBetween(tangentAt(in, 1), tangentAt(out, 0));
  if (std::abs(turn) < kPi - kCusp) return turn;
  // Tangents cannot tell on which side the loop doubles back, but the pieces part further on.
  const double reach = std::min(lengthOf(in), lengthOf(out)) / 2;
  const Vec2 tip = startOf(out);
  const double side =
      cross(tip - pointAt(in, 1 - reach / lengthOf(in)), pointAt(out, reach / lengthOf(out)) - tip);
  return side * turn < 0 ? turn + std::copysign(kTau, side) : turn;
}

/// The sides of a sharp tip may cross by a hair just before it. Going round that loop the other way leaves
/// the same shape, with the same side outermost all the way.
std::vector<Shape> withoutCrossedTips(std::span<const Shape> loop) {
  constexpr double kInner = 1e-6;  // Of a piece's length: nearer to its ends, a crossing is the joint itself.
  std::vector<Shape> pieces{loop.front()};
  for (size_t i = 1; i <= loop.size(); ++i) {
    const Shape in = pieces.back();
    const Shape out = i < loop.size() ? loop[i] : pieces.front();
    Shape rest = out;
    const bool sharp = dot(tangentAt(in, 1), tangentAt(out, 0)) < 0;
    for (const Vec2 p : sharp ? carrierCrossings(in, out, 0) : std::vector<Vec2>{}) {
      const double onIn = nearestParameter(in, p);
      const double onOut = nearestParameter(out, p);
      if (std::min({onIn, 1 - onIn, onOut, 1 - onOut}) < kInner) continue;
      pieces.back() = pieceBetween(in, 0, onIn);
      pieces.insert(pieces.end(),
                    {pieceBetween(reversed(out), 1 - onOut, 1), pieceBetween(reversed(in), 0, 1 - onIn)});
      rest = pieceBetween(out, onOut, 1);
      break;
    }
    (i < loop.size() ? pieces.emplace_back() : pieces.front()) = rest;
  }
  return pieces;
}

/// Takes every piece's parallel, slices them where they cross, and keeps the slices that keep their distance.
class Offsetter {
 public:
  Offsetter(std::span<const Shape> loop, double left)
      : loop_(loop),
        index_(loop_.pieces()),
        inside_(loop_.pieces()),
        inwards_((signedArea(loop) > 0) == (left > 0)),
        left_(left),
        distance_(std::abs(left)),
        tolerance_(std::min(1e-4 * distance_, 1e-5) + 1e-9 * boundsOf(loop).longSide()),
        sliver_(std::sqrt(tolerance_ * distance_)) {}

  OffsetPath run() const {
    std::vector<Slice> kept = keptSlices();
    if (kept.size() < 2) return {.tooNarrow = boundsOf(loop_.pieces()).center()};
    std::vector<Vec2> joints;
    for (size_t i = 0; i < kept.size(); ++i) {
      const Slice& before = kept[(i + kept.size() - 1) % kept.size()];
      const Vec2 end = endOf(before.shape);
      const Vec2 start = startOf(kept[i].shape);
      // The path has fallen into several loops.
      if (distance(end, start) > 8 * sliver_) return {.tooNarrow = end};
      const double to = kept[i].from + (i == 0 ? loop_.length() : 0);
      if (!isCorner(before.to, to, end)) return {.tooNarrow = end};
      const Vec2 between = lerp(end, start, 0.5);
      const Vec2 crossing = carrierCrossingNear(before.shape, kept[i].shape, between, 0).value_or(between);
      joints.push_back(distance(crossing, between) < distance(end, start) ? crossing : between);
    }
    OffsetPath offset;
    for (size_t i = 0; i < kept.size(); ++i)
      offset.path.push_back(pinned(kept[i].shape, joints[i], joints[(i + 1) % kept.size()]));
    return offset;
  }

 private:
  /// With an arc round each outer corner.
  std::vector<Slice> parallels() const {
    const std::vector<Shape>& pieces = loop_.pieces();
    std::vector<Slice> raw;
    for (size_t i = 0; i < pieces.size(); ++i) {
      const double corner = loop_.along(i, 1);
      const auto beside = [&](const Shape& piece, Vec2 end, double t) {
        return end + leftOf(tangentAt(piece, t)) * left_;
      };
      const Shape& piece = pieces[i];
      const Shape& next = pieces[(i + 1) % pieces.size()];
      const Vec2 end = beside(piece, endOf(piece), 1);
      // An arc that bends tighter than the distance has no parallel.
      if (lengthOf(piece) - turnOf(piece) * left_ > tolerance_)
        raw.push_back(
            {pieceThrough(beside(piece, startOf(piece), 0), end, turnOf(piece)), loop_.along(i, 0), corner});
      const double turn = turnBetween(piece, next);
      if (turn * left_ < -tolerance_)
        raw.push_back({pieceThrough(end, beside(next, startOf(next), 0), turn), corner, corner});
    }
    return raw;
  }

  bool isClear(Vec2 p) const {
    // At a cusp, a parallel lies the full distance beyond the other side.
    return inside_.contains(p) == inwards_ &&
           std::ranges::none_of(index_.near({p, p}, distance_), [&](size_t i) {
             return distanceTo(loop_.pieces()[i], p) < distance_ - tolerance_;
           });
  }

  std::vector<Slice> keptSlices() const {
    const std::vector<Slice> raw = parallels();
    std::vector<Bounds> boxes;
    for (const Slice& slice : raw) boxes.push_back(boundsOf(slice.shape));
    std::vector<std::vector<double>> cuts(raw.size(), {0, 1});
    forEachNearPair(boxes, tolerance_, [&](size_t i, size_t k) {
      // Parallels that run along each other, in a slit just wide enough, have no crossing but their ends.
      std::vector<Vec2> places = carrierCrossings(raw[i].shape, raw[k].shape, 0);
      for (const size_t own : {i, k})
        places.insert(places.end(), {startOf(raw[own].shape), endOf(raw[own].shape)});
      for (const Vec2 p : places) {
        if (distanceTo(raw[i].shape, p) > tolerance_ || distanceTo(raw[k].shape, p) > tolerance_) continue;
        for (const size_t own : {i, k}) cuts[own].push_back(nearestParameter(raw[own].shape, p));
      }
    });
    std::vector<Slice> kept;
    for (size_t i = 0; i < raw.size(); ++i) {
      std::ranges::sort(cuts[i]);
      keepClearParts(raw[i], cuts[i], kept);
    }
    return kept;
  }

  void keepClearParts(const Slice& whole, const std::vector<double>& cuts, std::vector<Slice>& kept) const {
    const auto keep = [&](double from, double to) {
      if ((to - from) * lengthOf(whole.shape) < sliver_) return;
      kept.push_back({pieceBetween(whole.shape, from, to), std::lerp(whole.from, whole.to, from),
                      std::lerp(whole.from, whole.to, to)});
    };
    double from = 0;
    for (size_t i = 1; i < cuts.size(); ++i) {
      if (cuts[i] == cuts[i - 1] || isClear(pointAt(whole.shape, (cuts[i - 1] + cuts[i]) / 2))) continue;
      keep(from, cuts[i - 1]);
      from = cuts[i];
    }
    keep(from, 1);
  }

  /// Whether the stretch of the loop that the path passes by at `joint` is an inner corner, which no offset
  /// fills, and not a slit. A corner is shallow, or its sides draw together all the way to its tip.
  bool isCorner(double from, double to, Vec2 joint) const {
    constexpr double kShallow = 1.5;  // A square corner lies at 1.41 times the distance.
    constexpr double kTaper =
        0.95;  // From one eighth of the stretch to the next. A wedge gives 0.75 or less.
    const auto at = [&](double share) { return loop_.pointAt(std::lerp(from, to, share)); };
    const std::initializer_list<double> shares{0.125, 0.25, 0.375};
    const auto isShallow = [&](double share) { return distance(at(share), joint) < kShallow * distance_; };
    if (std::ranges::all_of(std::array{0.25, 0.375, 0.5, 0.625, 0.75}, isShallow)) return true;
    const auto width = [&](double share) { return distance(at(share), at(1 - share)); };
    return std::ranges::all_of(shares,
                               [&](double share) { return width(share) < kTaper * width(share - 0.125); });
  }

  Chain loop_;
  BoxIndex index_;
  Region inside_;
  bool inwards_;
  double left_;
  double distance_;
  double tolerance_;  ///< By how much the path may come too near: above rounding, and far below any cut.
  double sliver_;     ///< A parallel can run this far past a slight kink before it comes too near.
};

}  // namespace

OffsetPath offsetLoop(std::span<const Shape> loop, double left) {
  if (left == 0) return {{loop.begin(), loop.end()}};
  if (const auto* circle = std::get_if<Circle>(&loop.front())) {
    const std::optional parallel = offsetBy(*circle, left);
    return parallel ? OffsetPath{{*parallel}} : OffsetPath{.tooNarrow = circle->center};
  }
  return Offsetter(withoutCrossedTips(loop), left).run();
}

}  // namespace inkcad
