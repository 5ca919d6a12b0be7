#include "core/cut/cut_job.h"

#include "core/cut/kerf.h"

namespace inkcad {

CutJob::CutJob(const Sketch& sketch, const CutOptions& options)
    : contours(withKerf(cutContours(sketch), options.kerf)) {
  for (const Primitive& primitive : sketch.primitives()) {
    if (options.construction && !isCut(primitive)) construction.push_back(primitive.shape);
  }
}

Bounds CutJob::bounds() const {
  Bounds bounds = boundsOf(construction);
  for (const Contour& contour : contours) bounds.add(boundsOf(contour.shapes));
  if (bounds.empty()) bounds.add(Vec2{});
  return bounds;
}

}  // namespace inkcad
