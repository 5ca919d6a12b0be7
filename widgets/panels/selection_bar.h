#pragma once

#include <QFrame>
#include <QToolButton>

namespace inkcad {

/// Floats over the head of the canvas, and shows only those of its actions that are available.
class SelectionBar : public QFrame {
 public:
  SelectionBar(const QList<QAction*>& actions, QWidget* canvas);

  void refresh(bool wanted);

 private:
  std::vector<QToolButton*> buttons_;
};

}  // namespace inkcad
