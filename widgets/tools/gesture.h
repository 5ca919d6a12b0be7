#pragma once

#include <QPainter>
#include <memory>

#include "widgets/canvas/pointer_filter.h"
#include "widgets/tools/sizing.h"

namespace inkcad {

/// One stroke of the pointer, from press to release. One that is dropped unfinished changes nothing.
class Gesture {
 public:
  virtual ~Gesture() = default;

  /// Also gets the press.
  virtual void move(const PointerEvent& event) = 0;
  virtual void finish() {}
  virtual void paint(QPainter& /*painter*/, const Theme& /*theme*/) const {}

  /// Whether a move changes the picture only along the pointer's path.
  virtual bool isInk() const { return false; }
};

std::unique_ptr<Gesture> inkGesture(Stage& stage, bool unconstrained);
std::unique_ptr<Gesture> panGesture(Stage& stage, QPointF from);
std::unique_ptr<Gesture> boxGesture(Stage& stage, QPointF from);

/// An end that is let go on another point is joined to it.
std::unique_ptr<Gesture> dragGesture(Stage& stage, std::vector<Ref> held, QPointF from);

/// Moves the label of a size that is in the sketch.
std::unique_ptr<Gesture> labelGesture(Stage& stage, const Label& label, QPointF from);

/// Places the label of a new size, and then asks for its value.
std::unique_ptr<Gesture> placingGesture(Stage& stage, Sizing& sizing);

std::unique_ptr<Gesture> eraseGesture(Stage& stage, QPointF from);
std::unique_ptr<Gesture> trimGesture(Stage& stage, QPointF from);

}  // namespace inkcad
