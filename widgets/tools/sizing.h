#pragma once

#include "widgets/canvas/stage.h"

namespace inkcad {

/// The size that the selection has, from being on offer to being given a value.
class Sizing : public QObject {
  Q_OBJECT

 public:
  explicit Sizing(Stage& stage);

  /// It has an id if it is in the sketch already.
  const std::optional<Constraint>& offered() const { return offered_; }
  std::optional<Label> label() const;
  bool isNew() const { return offered_ && offered_->id == 0; }
  bool isPlaced() const { return place_.has_value(); }
  bool isAsking() const { return asking_; }

  /// Puts the label of a new size here, which may change what it measures.
  void place(Vec2 at);

  /// Makes a round's size its radius or its diameter.
  void measureAs(ConstraintType type);
  void ask();
  void stopAsking();

  /// Says why these take no size.
  void decline(std::span<const Ref> picked);

  /// Throws an `Error` if the text is no size. Text that was not typed leaves the size as measured.
  void answer(const QString& text, bool typed);

 signals:
  void changed();
  void declined(const QString& cause);

 private:
  void refresh();

  Stage& stage_;
  Selection selection_;
  std::optional<Constraint> offered_;
  std::optional<Vec2> place_;
  std::optional<ConstraintType> measuredAs_;
  bool asking_ = false;
};

}  // namespace inkcad
