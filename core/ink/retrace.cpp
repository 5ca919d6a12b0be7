#include "core/ink/retrace.h"

#include "core/geometry/curves.h"
#include "core/sketch/contours.h"

namespace inkcad {
namespace {

// Lengths are screen pixels. Losing the side of a narrow slot costs more than doubling an edge.
constexpr double kMeanGap = 4;
constexpr double kWidestGap = 8;
constexpr double kShortest = 12;
constexpr double kShortestShared = 30;
constexpr int kSteps = 48;

/// Whether a piece that shares only a stretch with an edge runs along it, and does not merely graze it.
bool runsAlong(const Shape& piece, const Shape& edge) {
  if (isRound(piece) != isRound(edge) || isSpline(piece) || isSpline(edge)) return false;
  if (!isRound(piece)) return std::abs(cross(tangentAt(piece, 0), tangentAt(edge, 0))) < 0.07;
  return std::abs(std::log(circleOf(piece).radius / circleOf(edge).radius)) < 0.2 &&
         distance(circleOf(piece).center, circleOf(edge).center) < 0.25 * circleOf(edge).radius;
}

/// An arc's exact bounds are slow, and most arcs are too far off to need them.
bool isWithin(const Shape& shape, const Bounds& bounds, double reach) {
  const auto* arc = std::get_if<Arc>(&shape);
  if (arc != nullptr && norm(bounds.gapTo({arc->start, arc->start})) >
                            reach + distance(arc->start, arc->end) + std::abs(arc->height))
    return false;
  return norm(boundsOf(shape).gapTo(bounds)) < reach;
}

/// For each step along the shape, how far it is from an edge beside it that runs its way.
std::vector<double> gapsTo(const std::vector<Shape>& edges, const Shape& shape) {
  std::vector<double> gaps(kSteps, Bounds::kFar);
  for (int step = 0; step < kSteps; ++step) {
    const double t = (step + 0.5) / kSteps;
    const Vec2 p = pointAt(shape, t);
    for (const Shape& edge : edges) {
      const double nearest = nearestParameter(edge, p);
      if (std::abs(cross(tangentAt(shape, t), tangentAt(edge, nearest))) < 0.45) {
        gaps[step] = std::min(gaps[step], distance(p, pointAt(edge, nearest)));
      }
    }
  }
  return gaps;
}

bool isRetraced(const std::vector<double>& gaps, double length, double meanGap, double leastLength) {
  double sum = 0;
  double count = 0;
  for (const double gap : gaps) {
    sum += gap < kWidestGap ? gap : 0;
    count += gap < kWidestGap ? 1 : 0;
  }
  return count * length / kSteps >= leastLength && sum < meanGap * count;
}

Piece stretchOf(const Piece& piece, double from, double to) {
  Piece part{partOf(piece.shape, from, to)};
  for (Stroke run : piece.ink) {
    std::erase_if(run, [&](const InkSample& sample) {
      const double t = nearestParameter(piece.shape, sample.at);
      return t < from || t > to;
    });
    if (!run.empty()) part.ink.push_back(std::move(run));
  }
  return part;
}

}  // namespace

std::vector<Piece> withoutRetracing(const Piece& piece, const Sketch& sketch, double pixel) {
  const double length = lengthOf(piece.shape);
  if (piece.construction || length < kShortest) return {piece};
  const Bounds bounds = boundsOf(scaled(piece.shape, pixel));
  std::vector<Shape> edges;
  for (const Primitive& primitive : sketch.primitives()) {
    if (isCut(primitive) && isWithin(primitive.shape, bounds, kWidestGap * pixel)) {
      edges.push_back(scaled(primitive.shape, 1 / pixel));
    }
  }
  const double meanGap = std::min(kMeanGap + roughnessOf({&piece, 1}), 0.12 * length);
  if (isRetraced(gapsTo(edges, piece.shape), length, meanGap, 0.9 * length)) return {};

  std::erase_if(edges, [&](const Shape& edge) { return !runsAlong(piece.shape, edge); });
  const std::vector<double> gaps = gapsTo(edges, piece.shape);
  if (!hasEnds(piece.shape) || !isRetraced(gaps, length, meanGap, std::max(kShortestShared, 0.15 * length)))
    return {piece};
  std::vector<Piece> left;
  for (int from = 0, to = 0; from < kSteps; from = to + 1) {
    for (to = from; to < kSteps && gaps[to] >= kWidestGap;) ++to;
    if ((to - from) * length / kSteps < kShortest) continue;
    // An edge is near for a little way past its end, and what is left must reach back to that end.
    const double back = kWidestGap / length;
    Piece part =
        stretchOf(piece, std::max(0.0, 1.0 * from / kSteps - back), std::min(1.0, 1.0 * to / kSteps + back));
    if (!part.ink.empty()) left.push_back(std::move(part));
  }
  return left;
}

}  // namespace inkcad
