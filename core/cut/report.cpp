#include "core/cut/report.h"

#include <format>
#include <set>

#include "core/cut/paths.h"
#include "core/geometry/curves.h"

namespace inkcad {
namespace {

/// Where parts meet at a point, with waste on both sides of it.
std::vector<Vec2> touchesIn(const Regions& regions) {
  std::vector<Vec2> touches;
  for (size_t vertex = 0; vertex < regions.vertices().size(); ++vertex) {
    std::set<size_t> parts;
    for (const HalfEdge half : regions.fanAt(vertex)) {
      if (regions.isBoundary(half) && regions.leftOf(half).isMaterial()) parts.insert(regions.leftFace(half));
    }
    if (parts.size() > 1 && !std::ranges::binary_search(regions.crossings(), vertex, {}, &Crossing::vertex))
      touches.push_back(regions.vertices()[vertex]);
  }
  return touches;
}

/// Whether the job shows that it has no kerf: its outermost path, which is cut last, is closed and as drawn.
bool showsNoKerf(const CutJob& job, const Regions& regions) {
  if (job.contours.empty() || !job.contours.back().closed) return false;
  const Vec2 onPath = pointAt(job.contours.back().shapes.front(), 0.5);
  return std::ranges::any_of(regions.curves(), [&](const CutCurve& curve) {
    return distanceTo(curve.primitive.shape, onPath) <= std::max(kSplineTolerance, regions.gap());
  });
}

}  // namespace

CutReport::CutReport(const Drawing& drawing)
    : drawing_(drawing),
      regions_(drawing.sketch),
      faults_(faultsOf(regions_)),
      unsized_(unsizedCurves(drawing.sketch)) {}

void CutReport::setOptions(const CutOptions& options) {
  construction_ = options.construction;
  job_.reset();
  refusal_.reset();
  try {
    job_.emplace(drawing_.sketch, options);
  } catch (const KerfError& error) {
    refusal_ = error;
  }
}

std::vector<Finding> CutReport::findings() const {
  using Topic = Finding::Topic;
  std::vector<Finding> findings{
      {Topic::Summary, std::format("Parts: {}", std::ranges::count_if(regions_.faces(), &Face::isMaterial))}};
  const auto count = [&](Topic topic, const char* name, size_t number, std::vector<Vec2> places = {}) {
    if (number > 0) findings.push_back({topic, std::format("{}: {}", name, number), std::move(places)});
  };
  if (faults_.openEnds.empty() && faults_.crossings.empty() && !regions_.edges().empty())
    findings.push_back({Topic::Summary, "Every path is closed, and none cross"});
  count(Topic::OpenEnd, "Open ends", faults_.openEnds.size(), faults_.openEnds);
  if (job_ && !showsNoKerf(*job_, regions_)) {
    count(Topic::OpenEnd, "Open paths, cut on the line with no kerf applied",
          drawnPaths(regions_, [&](HalfEdge half) { return regions_.isLoose(half); }).size());
  }
  std::vector<Vec2> crossings;
  for (const Crossing& crossing : faults_.crossings) crossings.push_back(crossing.at);
  count(Topic::Crossing, "Crossings", crossings.size(), crossings);
  count(Topic::Overlap, "Overlaps", faults_.overlaps.size());
  const auto shared = regions_.runs([&](HalfEdge half) { return regions_.isShared(half); },
                                    [](HalfEdge, HalfEdge) { return true; });
  count(Topic::SharedEdge, "Edges between parts, cut on the line", shared.size());
  const std::vector<Vec2> touches = touchesIn(regions_);
  count(Topic::Touch, "Points where parts touch", touches.size(), touches);
  for (const Writing& writing : drawing_.writing.all()) {
    if (!writing.doubt.empty()) findings.push_back({Topic::Doubt, writing.warning(), {writing.at}});
  }
  if (!drawing_.trueSize && !regions_.edges().empty())
    findings.push_back({Topic::Unsized, "No length has been given, so the size is only as drawn"});
  count(Topic::Unsized, "Curves not fully sized", unsized_.size());
  const auto uncut =
      construction_ ? 0 : std::ranges::count_if(drawing_.sketch.primitives(), std::not_fn(isCut));
  const auto ink = std::ranges::count_if(drawing_.ink.all(),
                                         [](const KeptStroke& stroke) { return stroke.primitives.empty(); });
  count(Topic::LeftOut, "Left out (construction, points, ink)", uncut + ink);
  return findings;
}

}  // namespace inkcad
