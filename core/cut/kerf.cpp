#include "core/cut/kerf.h"

#include <format>

#include "core/error.h"
#include "core/geometry/curves.h"

namespace inkcad {
namespace {

[[noreturn]] void refuse(Vec2 near) {
  throw Error(std::format("the kerf is too wide for the shape near x {:.1f}, y {:.1f} mm", near.x, near.y));
}

/// Each curve's parallel, with an arc wherever two of them leave a gap.
std::vector<Shape> parallels(const std::vector<Shape>& loop, double left, double tolerance) {
  std::vector<Shape> moved;
  for (size_t i = 0; i < loop.size(); ++i) {
    if (const std::optional parallel = offsetBy(loop[i], left)) moved.push_back(*parallel);
    const Vec2 way = tangentAt(loop[i], 1);
    double turn = angleBetween(way, tangentAt(loop[(i + 1) % loop.size()], 0));
    if (std::abs(turn) > kPi - 1e-6) turn = std::copysign(kPi, -left);
    if (turn * left < -tolerance)
      moved.emplace_back(arcAround({endOf(loop[i]), std::abs(left)}, angleOf(leftOf(way) * left), turn));
  }
  return moved;
}

/// Cuts neighbours back to where they cross. Returns the index of a curve of which nothing is left, if any.
std::optional<size_t> joinUp(const std::vector<Shape>& moved, double tolerance, std::vector<Shape>& joined) {
  std::vector<Vec2> joints;
  for (size_t i = 0; i < moved.size(); ++i) {
    const Shape& next = moved[(i + 1) % moved.size()];
    const Vec2 between = lerp(endOf(moved[i]), startOf(next), 0.5);
    const std::optional joint = distance(endOf(moved[i]), startOf(next)) < 10 * tolerance
                                    ? between
                                    : carrierCrossingNear(moved[i], next, between, tolerance);
    if (!joint) return lengthOf(moved[i]) < lengthOf(next) ? i : (i + 1) % moved.size();
    joints.push_back(*joint);
  }
  joined.clear();
  for (size_t i = 0; i < moved.size(); ++i) {
    const Shape& shape =
        joined.emplace_back(respanned(moved[i], joints[(i + moved.size() - 1) % moved.size()], joints[i]));
    const bool turnedBack = isRound(shape)
                                ? lengthOf(shape) > lengthOf(moved[i]) + kPi * circleOf(moved[i]).radius
                                : dot(endOf(shape) - startOf(shape), tangentAt(moved[i], 0)) <= 0;
    if (turnedBack || distance(startOf(shape), endOf(shape)) < tolerance) return i;
  }
  return {};
}

std::vector<Shape> offsetLoop(const std::vector<Shape>& loop, double left) {
  const Bounds bounds = boundsOf(loop);
  const double tolerance = 1e-8 * bounds.longSide();
  std::vector<Shape> moved = parallels(loop, left, tolerance);
  if (loop.size() == 1 && moved.size() == 1) return moved;
  std::vector<Shape> joined;
  while (moved.size() > 1) {
    const std::optional gone = joinUp(moved, tolerance, joined);
    if (!gone) return joined;
    moved.erase(moved.begin() + static_cast<std::ptrdiff_t>(*gone));
  }
  refuse(bounds.center());
}

/// Throws unless the beam keeps its distance from every drawn edge of the loop.
void checkClearance(const std::vector<Shape>& loop, const std::vector<Shape>& path, double clearance) {
  std::vector<Shape> all = loop;
  all.insert(all.end(), path.begin(), path.end());
  std::vector<Bounds> boxes;
  for (const Shape& shape : all) boxes.push_back(boundsOf(shape));
  forEachNearPair(boxes, clearance, [&](size_t edge, size_t beam) {
    if (edge >= loop.size() || beam < loop.size()) return;
    for (const auto& [a, b] : {std::pair{edge, beam}, {beam, edge}}) {
      for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        if (distanceTo(all[b], pointAt(all[a], t)) < 0.999 * clearance) refuse(pointAt(all[a], t));
      }
    }
  });
}

}  // namespace

std::vector<Contour> withKerf(std::vector<Contour> contours, double kerf) {
  if (kerf == 0) return contours;
  const auto around = surroundings(contours);
  for (size_t i = 0; i < contours.size(); ++i) {
    Contour& contour = contours[i];
    if (!contour.closed) continue;
    const bool isHole = around[i].size() % 2 == 1;
    const std::vector<Shape> path =
        offsetLoop(contour.shapes, isHole == (signedArea(contour.shapes) > 0) ? kerf / 2 : -kerf / 2);
    checkClearance(contour.shapes, path, kerf / 2);
    contour = {path, true};
  }
  return contours;
}

}  // namespace inkcad
