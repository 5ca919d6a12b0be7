#pragma once

#include <QRectF>
#include <map>

#include "core/sketch/sketch.h"
#include "widgets/paint/frame.h"

namespace inkcad {

/// Which parts of the screen hold a curve or a mark.
class Occupancy {
 public:
  Occupancy(const Sketch& sketch, const Frame& frame);

  void addCurve(const Shape& shape);
  void addBox(const QRectF& box);

  /// On the screen, and clear of all boxes.
  bool hasRoom(const QRectF& box) const;
  bool coversCurve(const QRectF& box) const;

 private:
  void addStretch(const Shape& shape, double from, double to, double pixels);

  Frame frame_;
  int columns_;
  int rows_;
  std::vector<bool> curves_;
  std::map<std::pair<int, int>, std::vector<QRectF>> boxes_;  ///< Filed by the squares that they touch.
};

/// Whole pixels keep text and symbols crisp.
inline QRectF boxAround(QPointF centre, QSizeF size) {
  return {QPointF(std::round(centre.x() - size.width() / 2), std::round(centre.y() - size.height() / 2)),
          size};
}

}  // namespace inkcad
