#pragma once

#include <QLabel>

namespace inkcad {

/// A line over the foot of the canvas that says what an edit did, or why it was refused. It takes no input.
class Notice : public QLabel {
 public:
  explicit Notice(QWidget* canvas);

  /// Empty text hides it.
  void say(const QString& text, bool isProblem = false);
};

}  // namespace inkcad
