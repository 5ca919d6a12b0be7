#include "core/cut/kerf.h"

#include <map>
#include <utility>

#include "core/cut/kerf_error.h"
#include "core/cut/waste_side.h"
#include "core/geometry/box_index.h"
#include "core/geometry/curves.h"
#include "core/geometry/offset.h"

namespace inkcad {
namespace {

/// What a path must keep from the material. The offset itself strays by a few thousandths at tight bends.
double leastClearance(double half) { return half - std::min(half / 100, kClosedGap / 2); }

/// The edges around one stretch of waste, and the paths along them.
struct Waste {
  std::vector<Shape> edges;
  std::vector<Shape> beam;
};

std::vector<Shape> beamAlong(const Regions& regions, std::span<const HalfEdge> outline,
                             std::span<const Shape> shapes, double half) {
  const std::optional circle = regions.circleAlong(outline);
  const OffsetPath offset =
      circle ? offsetLoop(std::array{Shape{*circle}}, signedArea(shapes) > 0 ? half : -half)
             : offsetLoop(shapes, half);
  if (offset.tooNarrow) throw KerfError("the kerf is too wide for the shape", *offset.tooNarrow);
  return offset.path;
}

void checkClearance(const Waste& waste, double half) {
  const BoxIndex index(waste.edges);
  for (const Shape& piece : waste.beam) {
    for (const size_t edge : index.near(boundsOf(piece), half)) {
      const Vec2 nearest = nearestTo(waste.edges[edge], piece);
      if (distanceTo(piece, nearest) < leastClearance(half))
        throw KerfError("two edges are closer than the kerf", nearest);
    }
  }
}

/// Keeps paths that lie in the waste from nicking the material that they end on.
class Trimmer {
 public:
  Trimmer(const Waste& waste, double half, double gap)
      : waste_(waste), edges_(waste.edges), beam_(waste.beam), half_(half), gap_(gap) {}

  void add(const CutPath& path, std::vector<CutPath>& paths) const {
    if (std::ranges::all_of(path.contour.shapes, [&](const Shape& piece) {
          return clearanceOf(piece) >= leastClearance(half_);
        })) {
      paths.push_back(path);
      return;
    }
    std::vector<Shape> slices;
    const Chain chain(path.contour.shapes);
    for (const Shape& piece : chain.pieces()) slice(piece, slices);
    const auto isClear = [&](const Shape& piece) {
      return clearanceOf(Line{pointAt(piece, 0.5), pointAt(piece, 0.5)}) >= leastClearance(half_);
    };
    for (auto first = slices.begin(); first != slices.end();) {
      const bool clear = isClear(*first);
      const auto end =
          std::find_if(first, slices.end(), [&](const Shape& piece) { return isClear(piece) != clear; });
      if (clear) {
        paths.push_back({{{first, end}}, path.rank});
      } else if (std::all_of(first, end, [&](const Shape& piece) { return clearanceOf(piece) > gap_; })) {
        throw KerfError("an open path is closer to a part than half the kerf", pointAt(*first, 0.5));
      }
      first = end;
    }
  }

 private:
  double clearanceOf(const Shape& piece) const {
    double least = Bounds::kFar;
    for (const size_t i : edges_.near(boundsOf(piece), half_))
      least = std::min(least, distanceTo(waste_.edges[i], nearestTo(piece, waste_.edges[i])));
    return least;
  }

  /// Where it crosses the paths along the material.
  void slice(const Shape& piece, std::vector<Shape>& slices) const {
    const double tolerance = 1e-4 * gap_;
    std::vector<double> cuts{1};
    for (const size_t i : beam_.near(boundsOf(piece), tolerance)) {
      for (const Vec2 p : crossings(piece, waste_.beam[i], tolerance))
        cuts.push_back(nearestParameter(piece, p));
    }
    std::ranges::sort(cuts);
    double from = 0;
    for (const double to : cuts) {
      if (to < 1 && std::min(to - from, 1 - to) * lengthOf(piece) < tolerance) continue;
      if (from < 1) slices.push_back(pieceBetween(piece, std::exchange(from, to), to));
    }
  }

  const Waste& waste_;
  BoxIndex edges_;
  BoxIndex beam_;
  double half_;
  double gap_;
};

std::vector<CutPath> plainPaths(const Regions& regions, const std::function<bool(HalfEdge)>& test) {
  std::vector<CutPath> paths = drawnPaths(regions, test);
  for (CutPath& path : paths) path.contour.shapes = withoutSplines(path.contour.shapes);
  return paths;
}

}  // namespace

std::vector<CutPath> kerfedPaths(const Regions& regions, double kerf) {
  checkWasteSide(regions);
  const double half = kerf / 2;
  std::vector<CutPath> paths = plainPaths(
      regions, [&](HalfEdge edge) { return regions.leftOf(edge).isMaterial() && !regions.isBoundary(edge); });
  std::map<size_t, Waste> wastes;
  Waste all;
  for (const std::vector<HalfEdge>& outline : regions.outlines()) {
    const std::vector<Shape> shapes = regions.shapesAlong(outline);
    const std::vector<Shape> beam = beamAlong(regions, outline, shapes, half);
    paths.push_back({{beam, true}, rankOf(regions, outline)});
    const std::optional circle = regions.circleAlong(outline);
    for (Waste* waste : {&wastes[regions.wasteOf(regions.leftFace(outline.front()))], &all}) {
      std::ranges::copy(circle ? std::vector<Shape>{*circle} : shapes, std::back_inserter(waste->edges));
      std::ranges::copy(beam, std::back_inserter(waste->beam));
    }
  }
  for (const auto& [number, waste] : wastes) checkClearance(waste, half);
  // The mouth of a cut-out in the edge has waste on both sides, and needs no cut.
  const auto liesInWaste = [&](HalfEdge edge) {
    return !regions.leftOf(edge).isMaterial() && !regions.isBoundary(edge) &&
           regions.leftOf(edge).depth == regions.rightOf(edge).depth;
  };
  const Trimmer trimmer(all, half, regions.gap());
  for (const CutPath& path : plainPaths(regions, liesInWaste)) trimmer.add(path, paths);
  return paths;
}

}  // namespace inkcad
