#include "core/cut/cut_job.h"

#include "core/cut/kerf.h"

namespace inkcad {

CutJob::CutJob(const Sketch& sketch, const CutOptions& options) {
  const Regions regions(sketch);
  contours = inCuttingOrder(options.kerf > 0 ? kerfedPaths(regions, options.kerf)
                                             : drawnPaths(regions, [](HalfEdge) { return true; }));
  for (const Primitive& primitive : sketch.primitives()) {
    if (options.construction && !isCut(primitive)) construction.push_back(primitive.shape);
  }
  if (options.splinesAsArcs || options.r12 || options.kerf > 0) {
    for (Contour& contour : contours) contour.shapes = withoutSplines(contour.shapes);
    construction = withoutSplines(construction);
  }
}

Bounds CutJob::bounds() const {
  Bounds bounds = boundsOf(construction);
  for (const Contour& contour : contours) bounds.add(boundsOf(contour.shapes));
  if (bounds.empty()) bounds.add(Vec2{});
  return bounds;
}

}  // namespace inkcad
