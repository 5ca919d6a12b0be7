#include "widgets/marks/occupancy.h"

#include <QRect>

namespace inkcad {
namespace {

// Pixels.
constexpr double kCell = 3;
constexpr double kSquare = 36;

QRect cellsUnder(const QRectF& box, double side) {
  const auto cell = [&](double v) { return static_cast<int>(std::floor(v / side)); };
  return {QPoint(cell(box.left()), cell(box.top())), QPoint(cell(box.right()), cell(box.bottom()))};
}

}  // namespace

Occupancy::Occupancy(const Sketch& sketch, const Frame& frame)
    : frame_(frame),
      columns_(static_cast<int>(frame.size.width() / kCell) + 1),
      rows_(static_cast<int>(frame.size.height() / kCell) + 1),
      curves_(static_cast<size_t>(columns_) * rows_) {
  addCurve(Point{});
  for (const Primitive& primitive : sketch.primitives()) {
    addCurve(primitive.shape);
    if (isRound(primitive.shape)) addCurve(Point{circleOf(primitive.shape).center});
  }
}

void Occupancy::addCurve(const Shape& shape) {
  addStretch(shape, 0, 1, lengthOf(shape) / frame_.viewport.pixel());
}

void Occupancy::addStretch(const Shape& shape, double from, double to, double pixels) {
  const double middle = (from + to) / 2;
  const QPointF at = frame_.viewport.toScreen(pointAt(shape, middle));
  const double reach = pixels > 2 * kCell ? pixels / 2 : 0;
  if (!frame_.rect().adjusted(-reach, -reach, reach, reach).contains(at)) return;
  if (reach == 0) {
    curves_[static_cast<size_t>(at.y() / kCell) * columns_ + static_cast<size_t>(at.x() / kCell)] = true;
    return;
  }
  addStretch(shape, from, middle, pixels / 2);
  addStretch(shape, middle, to, pixels / 2);
}

void Occupancy::addBox(const QRectF& box) {
  if (!box.intersects(frame_.rect())) return;
  const QRect squares = cellsUnder(box, kSquare);
  for (int x = squares.left(); x <= squares.right(); ++x) {
    for (int y = squares.top(); y <= squares.bottom(); ++y) boxes_[{x, y}].push_back(box);
  }
}

bool Occupancy::hasRoom(const QRectF& box) const {
  if (!frame_.rect().contains(box)) return false;
  const QRect squares = cellsUnder(box, kSquare);
  for (int x = squares.left(); x <= squares.right(); ++x) {
    for (int y = squares.top(); y <= squares.bottom(); ++y) {
      const auto found = boxes_.find({x, y});
      if (found != boxes_.end() &&
          std::ranges::any_of(found->second, [&](const QRectF& other) { return other.intersects(box); }))
        return false;
    }
  }
  return true;
}

bool Occupancy::coversCurve(const QRectF& box) const {
  const QRect cells = cellsUnder(box & frame_.rect(), kCell);
  for (int y = cells.top(); y <= cells.bottom(); ++y) {
    for (int x = cells.left(); x <= cells.right(); ++x) {
      if (curves_[static_cast<size_t>(y) * columns_ + x]) return true;
    }
  }
  return false;
}

}  // namespace inkcad
