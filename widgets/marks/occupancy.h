#pragma once

#include <QRectF>

#include "core/sketch/sketch.h"
#include "widgets/marks/cell_mask.h"
#include "widgets/paint/frame.h"

namespace inkcad {

/// Which parts of the screen hold a curve or a mark.
class Occupancy {
 public:
  Occupancy(const Sketch& sketch, const Frame& frame);

  void addCurve(const Shape& shape);
  void addBox(const QRectF& box) { boxes_.add(box); }

  /// On the screen, and clear of all boxes.
  bool hasRoom(const QRectF& box) const { return frame_.rect().contains(box) && !boxes_.touches(box); }
  bool coversCurve(const QRectF& box) const { return curves_.touches(box); }

 private:
  void addStretch(const Shape& shape, double from, double to, double pixels);

  Frame frame_;
  CellMask curves_;
  CellMask boxes_;
};

/// Whole pixels keep text and symbols crisp.
inline QRectF boxAround(QPointF centre, QSizeF size) {
  return {QPointF(std::round(centre.x() - size.width() / 2), std::round(centre.y() - size.height() / 2)),
          size};
}

}  // namespace inkcad
