#pragma once

#include <QPointF>
#include <QSinglePointEvent>
#include <optional>

namespace inkcad {

/// A mouse's or a stylus's event, with the differences between them gone.
struct PointerEvent {
  enum class Phase : std::uint8_t { Press, Move, Release, Hover };
  enum class Purpose : std::uint8_t { Draw, Erase, Pan };

  Phase phase = Phase::Hover;
  Purpose purpose = Purpose::Draw;  ///< Fixed from press to release.
  QPointF at;
  double timeMs = 0;
};

/// Turns Qt's mouse and tablet events into one well-formed stream: one gesture at a time, and none of
/// the mouse events with which some systems repeat the pen's.
class PointerFilter {
 public:
  /// A release that was lost is made up, so every press is followed by exactly one.
  std::vector<PointerEvent> take(const QSinglePointEvent& event);

 private:
  struct Gesture {
    bool byPen = false;
    Qt::MouseButton button = Qt::NoButton;
    QPointF start;
    PointerEvent latest;
  };

  bool echoesThePen(const PointerEvent& mouse) const;

  std::optional<Gesture> gesture_;  ///< Under way.
  std::optional<Gesture> pen_;      ///< The pen's latest, even if it is over.
};

}  // namespace inkcad
