#pragma once

#include <QPointF>
#include <QSizeF>

#include "core/geometry/bounds.h"

namespace inkcad {

/// Maps the sketch (millimetres, y up) to the widget (logical pixels, y down).
class Viewport {
 public:
  QPointF toScreen(Vec2 p) const { return origin_ + QPointF(p.x, -p.y) / pixel_; }
  Vec2 toSketch(QPointF p) const { return Vec2{p.x() - origin_.x(), origin_.y() - p.y()} * pixel_; }

  /// Millimetres in one pixel.
  double pixel() const { return pixel_; }
  Bounds visible(QSizeF size) const { return {toSketch({0, size.height()}), toSketch({size.width(), 0})}; }

  void pan(QPointF pixels) { origin_ += pixels; }

  /// What is under `fixed` stays there. A factor above 1 magnifies.
  void zoom(double factor, QPointF fixed) {
    constexpr double kFinest = 1e-4;
    constexpr double kCoarsest = 1e3;
    const Vec2 under = toSketch(fixed);
    pixel_ = std::clamp(pixel_ / factor, kFinest, kCoarsest);
    pan(fixed - toScreen(under));
  }

  void centreOn(Vec2 p, QSizeF size) { pan(QPointF(size.width(), size.height()) / 2 - toScreen(p)); }

  void fit(const Bounds& bounds, QSizeF size) {
    constexpr double kFilled = 0.72;  // The rest is for dimensions.
    const double needed = std::max(bounds.size().x / size.width(), bounds.size().y / size.height()) / kFilled;
    if (needed > 0) zoom(pixel_ / needed, {});
    centreOn(bounds.center(), size);
  }

  bool operator==(const Viewport&) const = default;

 private:
  QPointF origin_;
  double pixel_ = 0.25;  // About life size on a desktop monitor.
};

}  // namespace inkcad
