#pragma once

#include "core/cut/regions.h"
#include "core/sketch/contours.h"

namespace inkcad {

struct CutPath {
  Contour contour;
  int rank = 0;  ///< Paths of higher rank are cut first.
};

/// Open paths come first. Then each face has its holes cut, its dividers, and last the edge around it, since
/// a piece that has been cut free can shift.
int rankOf(const Regions& regions, std::span<const HalfEdge> walk);

/// The edges that pass the test, where they were drawn. A spline stays one unless paths share it out.
std::vector<CutPath> drawnPaths(const Regions& regions, const std::function<bool(HalfEdge)>& test);

/// By rank, and from small to large within one.
std::vector<Contour> inCuttingOrder(std::vector<CutPath> paths);

}  // namespace inkcad
