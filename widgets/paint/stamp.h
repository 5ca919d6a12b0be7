#pragma once

#include <QPainter>

namespace inkcad {

/// A small picture that is drawn once and then copied, which is many times faster than drawing it again.
class Stamp {
 public:
  /// `draw` paints around the origin, within `side` pixels, for the device that `target` paints on.
  template <class Draw>
  Stamp(const QPainter& target, double side, const Draw& draw) : half_(side / 2, side / 2) {
    const qreal ratio = target.device()->devicePixelRatioF();
    image_ = QImage((QSizeF(side, side) * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image_.setDevicePixelRatio(ratio);
    image_.fill(Qt::transparent);
    QPainter painter(&image_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(half_);
    draw(painter);
  }

  /// To the nearest of the device's pixels.
  void put(QPainter& painter, QPointF centre) const {
    const qreal ratio = image_.devicePixelRatio();
    painter.drawImage(QPointF(((centre - half_) * ratio).toPoint()) / ratio, image_);
  }

 private:
  QPointF half_;
  QImage image_;
};

}  // namespace inkcad
