#include "widgets/canvas/navigation.h"

#include <QLineF>
#include <QNativeGestureEvent>
#include <QTouchEvent>
#include <QWheelEvent>

namespace inkcad {
namespace {

constexpr double kZoomEachNotch = 1.2;
constexpr double kWidestFinger = 70;  // Pixels.

void followWheel(Viewport& viewport, const QWheelEvent& wheel) {
  if (wheel.deviceType() == QInputDevice::DeviceType::TouchPad && !wheel.pixelDelta().isNull() &&
      wheel.modifiers() == Qt::NoModifier) {
    viewport.pan(wheel.pixelDelta());
  } else {
    viewport.zoom(std::pow(kZoomEachNotch, wheel.angleDelta().y() / 120.0), wheel.position());
  }
}

void followFingers(Viewport& viewport, const QTouchEvent& touch) {
  const QList<QEventPoint>& points = touch.points();
  const auto isMovingFinger = [](const QEventPoint& point) {
    return point.state() != QEventPoint::Pressed &&
           std::max(point.ellipseDiameters().width(), point.ellipseDiameters().height()) < kWidestFinger;
  };
  if (touch.deviceType() != QInputDevice::DeviceType::TouchScreen || points.size() != 2 ||
      !std::ranges::all_of(points, isMovingFinger))
    return;
  const auto was = [](const QEventPoint& point) {
    return point.state() == QEventPoint::Updated ? point.lastPosition() : point.position();
  };
  const QLineF before(was(points[0]), was(points[1]));
  const QLineF after(points[0].position(), points[1].position());
  viewport.pan(after.center() - before.center());
  if (before.length() > 0 && after.length() > 0)
    viewport.zoom(after.length() / before.length(), after.center());
}

}  // namespace

Viewport Navigation::follow(Viewport viewport, const QEvent& event) {
  if (event.type() == QEvent::Wheel) followWheel(viewport, static_cast<const QWheelEvent&>(event));
  if (event.type() == QEvent::TouchUpdate) followFingers(viewport, static_cast<const QTouchEvent&>(event));
  if (event.type() == QEvent::NativeGesture) {
    const auto& gesture = static_cast<const QNativeGestureEvent&>(event);
    if (gesture.gestureType() == Qt::BeginNativeGesture) spread_ = 1;
    // Each step is the difference between two spreads, and not their ratio.
    if (gesture.gestureType() == Qt::ZoomNativeGesture && spread_ + gesture.value() > 0) {
      viewport.zoom((spread_ + gesture.value()) / spread_, gesture.position());
      spread_ += gesture.value();
    }
    if (gesture.gestureType() == Qt::PanNativeGesture) viewport.pan(gesture.delta());
  }
  return viewport;
}

}  // namespace inkcad
