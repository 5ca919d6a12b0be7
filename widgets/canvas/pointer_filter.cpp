#include "widgets/canvas/pointer_filter.h"

#include <QLineF>
#include <QTabletEvent>

namespace inkcad {
namespace {

using Phase = PointerEvent::Phase;
using Purpose = PointerEvent::Purpose;

constexpr double kEchoMs = 100;
constexpr double kEchoPixels = 3;
constexpr double kHandLingersMs = 600;

bool isFromPen(QEvent::Type type) {
  return type == QEvent::TabletPress || type == QEvent::TabletMove || type == QEvent::TabletRelease;
}
bool isPress(QEvent::Type type) {
  return type == QEvent::TabletPress || type == QEvent::MouseButtonPress ||
         type == QEvent::MouseButtonDblClick;
}

Purpose purposeOf(Qt::MouseButton button, bool eraser, bool barrel) {
  if (button != Qt::LeftButton) return Purpose::Pan;
  if (eraser) return Purpose::Erase;
  return barrel ? Purpose::Select : Purpose::UseTool;
}

}  // namespace

bool PointerFilter::isPenNear(double timeMs) const {
  return (held_ && held_->contact.byPen) || (penSeenMs_ && timeMs < *penSeenMs_ + kHandLingersMs);
}

bool PointerFilter::echoesThePen(const PointerEvent& mouse) const {
  if (!pen_ || mouse.timeMs > pen_->latest.timeMs + kEchoMs) return false;
  return (held_ && held_->contact.byPen) || QLineF(mouse.at, pen_->start).length() < kEchoPixels;
}

std::optional<PointerFilter::Contact> PointerFilter::contactOf(const QSinglePointEvent& event) const {
  if (event.buttons() == Qt::NoButton) return {};
  if (!isFromPen(event.type())) {
    if (held_ && !held_->contact.byPen && event.buttons().testFlag(held_->contact.button))
      return held_->contact;
    return isPress(event.type()) ? std::optional(Contact{.button = event.button()}) : std::nullopt;
  }
  // With the barrel button down, some systems report the tip only by its pressure.
  const bool tip =
      event.buttons().testFlag(Qt::LeftButton) || static_cast<const QTabletEvent&>(event).pressure() > 0;
  return Contact{true, event.pointerType() == QPointingDevice::PointerType::Eraser,
                 tip ? Qt::LeftButton : Qt::RightButton};
}

std::vector<PointerEvent> PointerFilter::take(const QSinglePointEvent& event) {
  const bool byPen = isFromPen(event.type());
  const bool press = isPress(event.type());
  PointerEvent now{Phase::Hover, Purpose::UseTool, event.position(), static_cast<double>(event.timestamp()),
                   event.modifiers().testFlag(Qt::ShiftModifier)};
  if (byPen) penSeenMs_ = now.timeMs;
  if (!byPen && (event.deviceType() == QInputDevice::DeviceType::TouchScreen || (press && echoesThePen(now))))
    return {};
  if (held_ && held_->contact.byPen != byPen && !press) return {};

  const std::optional contact = contactOf(event);
  // A new press of the same button, or a move without it, means that its release was lost.
  const bool pressedAgain = press && held_ && event.button() == held_->contact.button;
  const bool turnedOver = held_ && contact && byPen && held_->contact != *contact;
  std::vector<PointerEvent> events;
  if (held_) {
    const bool goesOn = contact == held_->contact && !pressedAgain;
    if (goesOn || (!press && event.button() != Qt::NoButton)) {
      held_->latest = {Phase::Move, held_->latest.purpose, now.at, now.timeMs, now.shift};
    }
    if (held_->contact.byPen) pen_ = held_;
    events.push_back(held_->latest);
    if (goesOn) return events;
    events.back().phase = Phase::Release;
    held_.reset();
  }
  // A barrel button that is still down when the tip lifts does not begin to pan.
  if (contact && (press || (byPen && contact->button == Qt::LeftButton &&
                            (turnedOver || event.buttons() != Qt::LeftButton)))) {
    now.phase = Phase::Press;
    now.purpose = purposeOf(contact->button, contact->eraser, byPen && event.buttons() != Qt::LeftButton);
    held_ = {*contact, now.at, now};
    if (byPen) pen_ = held_;
  }
  events.push_back(now);
  return events;
}

}  // namespace inkcad
