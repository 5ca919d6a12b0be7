#pragma once

#include <QFrame>
#include <QLabel>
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

  /// Whether a key with this text begins a size.
  static bool isBegunBy(const QString& text);

  bool event(QEvent* event) override;
  bool eventFilter(QObject* canvas, QEvent* event) override;

 signals:
  void rejected(const QString& cause);

  /// The D that took the Size tool has turned out to stand for "diameter".
  void toolKeyWasSign();

 private:
  void buildKeypad();
  bool isRound() const;
  void takeSign();
  void showSign();
  void refresh();
  void placeKeypad();

  Stage& stage_;
  Sizing& sizing_;
  QFrame* keypad_;
  QLabel* sign_;
  QList<QWidget*> signKeys_;
  Selection subject_;
  bool afterToolKey_ = false;  ///< Nothing but the start of a size has come since a D on the canvas.
};

}  // namespace inkcad
