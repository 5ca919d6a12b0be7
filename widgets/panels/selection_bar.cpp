#include "widgets/panels/selection_bar.h"

#include <QAction>
#include <QHBoxLayout>

namespace inkcad {

SelectionBar::SelectionBar(const QList<QAction*>& actions, QWidget* canvas) : QFrame(canvas) {
  setObjectName("selection-bar");
  setFrameShape(QFrame::StyledPanel);
  setAutoFillBackground(true);
  setCursor(Qt::ArrowCursor);
  setAttribute(Qt::WA_NoMousePropagation);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(3, 3, 3, 3);
  row->setSpacing(0);
  for (QAction* action : actions) {
    auto* button = buttons_.emplace_back(new QToolButton(this));
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize({20, 20});
    button->setMinimumSize(32, 32);
    row->addWidget(button);
  }
  hide();
}

void SelectionBar::refresh(bool wanted) {
  setVisible(wanted);
  if (!wanted) return;
  const int room = parentWidget()->width();
  for (const auto style : {Qt::ToolButtonTextBesideIcon, Qt::ToolButtonIconOnly}) {
    for (QToolButton* button : buttons_) {
      button->setVisible(button->defaultAction()->isEnabled());
      button->setToolButtonStyle(style);
    }
    layout()->activate();
    if (sizeHint().width() < room) break;
  }
  setGeometry(QRect(QPoint((room - sizeHint().width()) / 2, 6), sizeHint()));
}

}  // namespace inkcad
