#pragma once

#include <QPointF>
#include <QSinglePointEvent>
#include <optional>

namespace inkcad {

/// A mouse's or a stylus's event, with the differences between them gone.
struct PointerEvent {
  enum class Phase : std::uint8_t { Press, Move, Release, Hover };
  enum class Purpose : std::uint8_t { UseTool, Select, Erase, Pan };

  Phase phase = Phase::Hover;
  Purpose purpose = Purpose::UseTool;  ///< Fixed from press to release.
  QPointF at;
  double timeMs = 0;
  bool shift = false;
};

/// Turns Qt's mouse and tablet events into one well-formed stream: one gesture at a time, and none of
/// the mouse events with which some systems repeat the pen's or a finger's.
class PointerFilter {
 public:
  /// A release that was lost is made up, so every press is followed by exactly one.
  std::vector<PointerEvent> take(const QSinglePointEvent& event);

  /// Whether the pen is down, or was over the tablet a moment ago, with the hand that holds it.
  bool isPenNear(double timeMs) const;

 private:
  /// What is down: for a pen its tip or eraser, or else only a barrel button.
  struct Contact {
    bool byPen = false;
    bool eraser = false;
    Qt::MouseButton button = Qt::NoButton;
    bool operator==(const Contact&) const = default;
  };

  struct Held {
    Contact contact;
    QPointF start;
    PointerEvent latest;
  };

  std::optional<Contact> contactOf(const QSinglePointEvent& event) const;
  bool echoesThePen(const PointerEvent& mouse) const;

  std::optional<Held> held_;  ///< Under way.
  std::optional<Held> pen_;   ///< The pen's latest, even if it is over.
  std::optional<double> penSeenMs_;
};

}  // namespace inkcad
