#pragma once

#include "widgets/tools/gesture.h"

namespace inkcad {

enum class Tool : std::uint8_t { Draw, Select, Size, Trim };

/// What a stroke and a tap mean under each tool. Only where the pointer goes decides, never how long it
/// rests.
class Tools {
 public:
  Tools(Stage& stage, Sizing& sizing) : stage_(stage), sizing_(sizing) {}

  Tool current() const { return current_; }
  void choose(Tool tool);

  /// To the tool before the last choice, leaving the selection and the size that is asked for as they are.
  void goBack();
  bool isInferring() const { return inferring_; }
  void setInferring(bool inferring) { inferring_ = inferring; }

  /// The barrel button makes any tool Select.
  Tool toolFor(const PointerEvent& event) const {
    return event.purpose == PointerEvent::Purpose::Select ? Tool::Select : current_;
  }

  /// Null if the stroke does nothing.
  std::unique_ptr<Gesture> stroke(const PointerEvent& press);
  void tap(const PointerEvent& press);

  /// What a tap here would trim away.
  std::optional<Snip> snipAt(QPointF at) const;

 private:
  std::unique_ptr<Gesture> dragOfSelected(QPointF at);
  std::unique_ptr<Gesture> dragOf(const Selection& picked, QPointF at);
  std::unique_ptr<Gesture> sizeStroke(QPointF at);
  void selectByTap(QPointF at, bool adding);
  void sizeByTap(QPointF at);
  void pickToMeasure(Ref ref);
  bool isOnOffer(QPointF at) const;

  Stage& stage_;
  Sizing& sizing_;
  Tool current_ = Tool::Draw;
  Tool previous_ = Tool::Draw;
  bool inferring_ = true;
};

}  // namespace inkcad
