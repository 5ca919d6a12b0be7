#pragma once

#include <QFrame>
#include <QLineEdit>

#include "widgets/tools/sizing.h"

namespace inkcad {

/// The field that lies over a size's label while it is asked for, with a keypad for the pen.
class ValueEntry : public QLineEdit {
  Q_OBJECT

 public:
  ValueEntry(Stage& stage, Sizing& sizing, QWidget* canvas);

  bool hasTyping() const { return sizing_.isAsking() && isModified(); }

  /// Returns whether the text was a size.
  bool submit();

  bool event(QEvent* event) override;

 signals:
  void rejected(const QString& cause);

 private:
  void buildKeypad();
  void refresh();
  void placeKeypad();

  Stage& stage_;
  Sizing& sizing_;
  QFrame* keypad_;
  Selection subject_;
};

}  // namespace inkcad
