#include "widgets/marks/occupancy.h"

namespace inkcad {
namespace {

// Pixels.
constexpr double kCurveCell = 3;
constexpr double kBoxCell = 2;
constexpr double kLongestWalk = 200;

}  // namespace

Occupancy::Occupancy(const Sketch& sketch, const Frame& frame)
    : frame_(frame), curves_(frame.size, kCurveCell), boxes_(frame.size, kBoxCell) {
  addCurve(Point{});
  for (const Primitive& primitive : sketch.primitives()) {
    addCurve(primitive.shape);
    if (isRound(primitive.shape)) addCurve(Point{circleOf(primitive.shape).center});
  }
}

void Occupancy::addCurve(const Shape& shape) {
  addStretch(shape, 0, 1, lengthOf(shape) / frame_.viewport.pixel());
}

/// Halving finds what is on the screen, however far the view is zoomed in.
void Occupancy::addStretch(const Shape& shape, double from, double to, double pixels) {
  const double middle = (from + to) / 2;
  const QPointF at = frame_.viewport.toScreen(pointAt(shape, middle));
  if (!frame_.rect().adjusted(-pixels / 2, -pixels / 2, pixels / 2, pixels / 2).contains(at)) return;
  if (pixels > kLongestWalk) {
    addStretch(shape, from, middle, pixels / 2);
    addStretch(shape, middle, to, pixels / 2);
    return;
  }
  const int steps = static_cast<int>(pixels / (2 * kCurveCell)) + 1;
  for (int i = 0; i < steps; ++i)
    curves_.add(
        {frame_.viewport.toScreen(pointAt(shape, std::lerp(from, to, (i + 0.5) / steps))), QSizeF(0, 0)});
}

}  // namespace inkcad
