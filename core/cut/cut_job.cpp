#include "core/cut/cut_job.h"

#include "core/cut/kerf.h"
#include "core/geometry/spline_edits.h"

namespace inkcad {
namespace {

std::vector<Shape> withoutSplines(const std::vector<Shape>& shapes) {
  std::vector<Shape> plain;
  for (const Shape& shape : shapes) {
    const auto* spline = std::get_if<Spline>(&shape);
    if (spline == nullptr) {
      plain.push_back(shape);
      continue;
    }
    const double tolerance = std::clamp(kSplineTolerance, 1e-7 * spline->length(), 1e-4 * spline->length());
    std::ranges::move(arcsAlong(*spline, tolerance), std::back_inserter(plain));
  }
  return plain;
}

}  // namespace

CutJob::CutJob(const Sketch& sketch, const CutOptions& options) : contours(cutContours(sketch)) {
  for (const Primitive& primitive : sketch.primitives()) {
    if (options.construction && !isCut(primitive)) construction.push_back(primitive.shape);
  }
  if (options.splinesAsArcs || options.r12 || options.kerf > 0) {
    for (Contour& contour : contours) contour = {withoutSplines(contour.shapes), contour.closed};
    construction = withoutSplines(construction);
  }
  contours = withKerf(std::move(contours), options.kerf);
}

Bounds CutJob::bounds() const {
  Bounds bounds = boundsOf(construction);
  for (const Contour& contour : contours) bounds.add(boundsOf(contour.shapes));
  if (bounds.empty()) bounds.add(Vec2{});
  return bounds;
}

}  // namespace inkcad
