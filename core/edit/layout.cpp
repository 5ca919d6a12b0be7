#include "core/edit/layout.h"

#include "core/cut/faults.h"
#include "core/geometry/curves.h"

namespace inkcad {

Layout::Layout(const Sketch& sketch) {
  const std::vector<Contour> contours = cutContours(sketch);
  const auto around = surroundings(contours);
  for (size_t i = 0; i < contours.size(); ++i) {
    const Contour& contour = contours[i];
    for (const Id id : contour.primitives) depths[id] = around[i].size();
    if (!contour.closed) continue;
    const auto first =
        static_cast<size_t>(std::ranges::min_element(contour.primitives) - contour.primitives.begin());
    const bool forward = dot(tangentAt(contour.shapes[first], 0.5),
                             tangentAt(sketch.shape(contour.primitives[first]), 0.5)) > 0;
    counterClockwise[{contour.primitives.begin(), contour.primitives.end()}] =
        forward == (signedArea(contour.shapes) > 0);
  }
  for (const Crossing& found : faultsOf(sketch).crossings) crossing.emplace(found.first, found.second);
}

bool Layout::windsLike(const Layout& other) const {
  return std::ranges::all_of(counterClockwise, [&](const auto& loop) {
    const auto twin = other.counterClockwise.find(loop.first);
    return twin == other.counterClockwise.end() || twin->second == loop.second;
  });
}

}  // namespace inkcad
