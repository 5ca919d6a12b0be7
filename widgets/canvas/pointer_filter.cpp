#include "widgets/canvas/pointer_filter.h"

#include <QLineF>

namespace inkcad {
namespace {

using Phase = PointerEvent::Phase;
using Purpose = PointerEvent::Purpose;

constexpr double kEchoMs = 100;
constexpr double kEchoPixels = 3;

bool isFromPen(QEvent::Type type) {
  return type == QEvent::TabletPress || type == QEvent::TabletMove || type == QEvent::TabletRelease;
}
bool isPress(QEvent::Type type) {
  return type == QEvent::TabletPress || type == QEvent::MouseButtonPress ||
         type == QEvent::MouseButtonDblClick;
}

Purpose purposeOf(const QSinglePointEvent& event) {
  if (event.buttons() != Qt::LeftButton) return Purpose::Pan;
  return event.pointerType() == QPointingDevice::PointerType::Eraser ? Purpose::Erase : Purpose::Draw;
}

}  // namespace

bool PointerFilter::echoesThePen(const PointerEvent& mouse) const {
  if (!pen_ || mouse.timeMs > pen_->latest.timeMs + kEchoMs) return false;
  return (gesture_ && gesture_->byPen) || QLineF(mouse.at, pen_->start).length() < kEchoPixels;
}

std::vector<PointerEvent> PointerFilter::take(const QSinglePointEvent& event) {
  const bool byPen = isFromPen(event.type());
  const bool press = isPress(event.type());
  PointerEvent now{Phase::Hover, Purpose::Draw, event.position(), static_cast<double>(event.timestamp())};
  if (!byPen && press && echoesThePen(now)) return {};
  if (gesture_ && gesture_->byPen != byPen && !press) return {};

  std::vector<PointerEvent> events;
  if (gesture_) {
    // A new press of the same button, or a move without it, means that its release was lost.
    const bool sameButton = event.button() == gesture_->button;
    const bool goesOn = gesture_->byPen == byPen && event.buttons().testFlag(gesture_->button) && !sameButton;
    if (goesOn || (sameButton && !press)) {
      gesture_->latest = {Phase::Move, gesture_->latest.purpose, now.at, now.timeMs};
    }
    if (gesture_->byPen) pen_ = gesture_;
    events.push_back(gesture_->latest);
    if (goesOn) return events;
    events.back().phase = Phase::Release;
    gesture_.reset();
  }
  if (press) {
    now.phase = Phase::Press;
    now.purpose = purposeOf(event);
    gesture_ = {byPen, event.button(), now.at, now};
    if (byPen) pen_ = gesture_;
  }
  events.push_back(now);
  return events;
}

}  // namespace inkcad
