#include "core/cut/waste_side.h"

#include <map>

#include "core/cut/kerf_error.h"
#include "core/geometry/box_index.h"
#include "core/geometry/curves.h"

namespace inkcad {
namespace {

[[noreturn]] void refuse(const char* cause, Vec2 at) {
  throw KerfError(std::string("the kerf has no clear waste side, as ") + cause, at);
}

/// Dividers and open paths may cross, since they get no kerf.
void checkCrossings(const Regions& regions) {
  for (const Crossing& crossing : regions.crossings()) {
    if (std::ranges::any_of(regions.fanAt(crossing.vertex),
                            [&](HalfEdge half) { return regions.isBoundary(half); }))
      refuse("curves cross", crossing.at);
  }
  for (const Regions::Figure& figure : regions.figures()) {
    if (figure.tangled) refuse("curves are tangled", figure.bounds.center());
  }
}

/// A hub among spokes is a hole. The inner cells of a grid or a wall of bricks would be holes by the same
/// count, but are more likely meant as parts. They touch each other, or have two dividers at a corner.
void checkInnerCells(const Regions& regions) {
  const auto isInner = [&](const Face& face) {
    return face.figure != kNone &&
           face.depth > regions.faces()[regions.figures()[face.figure].around].depth + 1;
  };
  const auto isDivider = [&](HalfEdge half) { return !regions.isLoose(half) && !regions.isBoundary(half); };
  for (size_t vertex = 0; vertex < regions.vertices().size(); ++vertex) {
    const std::vector<HalfEdge>& fan = regions.fanAt(vertex);
    const auto dividers = std::ranges::count_if(fan, isDivider);
    for (size_t i = 0; i < fan.size(); ++i) {
      const HalfEdge half = fan[i];
      const HalfEdge next = fan[(i + 1) % fan.size()];
      if (!isInner(regions.leftOf(half))) continue;
      const bool cornered = dividers > 1 && regions.leftFace(twinOf(half)) != regions.leftFace(next);
      if (cornered || (isDivider(half) && isInner(regions.rightOf(half))))
        refuse("dividers enclose what may be a hole or a part", regions.vertices()[vertex]);
    }
  }
}

/// The open paths in one face.
struct OpenPaths {
  std::vector<Shape> pieces;
  std::vector<Vec2> ends;
};

/// Whether the pieces hide more than this share of the horizon.
bool surround(std::span<const Shape> pieces, const BoxIndex& index, double reach, Vec2 p, double share) {
  constexpr int kRays = 32;
  int escaped = 0;
  for (int i = 0; i < kRays && kRays - escaped > share * kRays; ++i) {
    const Line ray{p, p + heading((i + 0.5) * kTau / kRays) * reach};
    if (!index.anyAlong(ray,
                        [&](size_t piece) { return !crossings(ray, pieces[piece], 1e-9 * reach).empty(); }))
      ++escaped;
  }
  return kRays - escaped > share * kRays;
}

/// If open paths were meant as an outline, what they surround is on the other side.
void checkOpenOutlines(const Regions& regions) {
  // Any bay of a path in the waste hides half the horizon. Slits in material are common, and only count when
  // they all but close.
  constexpr double kInWaste = 0.5;
  constexpr double kInMaterial = 0.9;
  std::map<size_t, OpenPaths> open;
  for (HalfEdge half = 0; half < 2 * regions.edges().size(); ++half) {
    if (!regions.isLoose(half)) continue;
    OpenPaths& paths = open[regions.leftFace(half)];
    if (half % 2 == 0) std::ranges::move(regions.shapesAlong({&half, 1}), std::back_inserter(paths.pieces));
    if (regions.fanAt(regions.originOf(half)).size() == 1)
      paths.ends.push_back(regions.vertices()[regions.originOf(half)]);
  }
  std::map<size_t, std::vector<Vec2>> figuresIn;
  for (const Regions::Figure& figure : regions.figures())
    figuresIn[figure.around].push_back(figure.bounds.center());
  for (const auto& [face, paths] : open) {
    const Bounds bounds = boundsOf(paths.pieces);
    const BoxIndex index(paths.pieces);
    const double share = regions.faces()[face].isMaterial() ? kInMaterial : kInWaste;
    for (const Vec2 p : figuresIn[face]) {
      if (!paths.ends.empty() && bounds.gapTo({p, p}) == Vec2{} &&
          surround(paths.pieces, index, norm(bounds.size()), p, share))
        refuse("an outline around closed shapes is open",
               std::ranges::min(paths.ends, {}, [&](Vec2 end) { return distance(end, p); }));
    }
  }
}

}  // namespace

void checkWasteSide(const Regions& regions) {
  checkCrossings(regions);
  checkInnerCells(regions);
  checkOpenOutlines(regions);
}

}  // namespace inkcad
