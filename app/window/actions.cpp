#include "app/window/actions.h"

#include "app/window/icons.h"

namespace inkcad {

QAction* Actions::add(QMenu* menu, Command command) {
  auto* action = new QAction(actionIcon(command.name), command.text, this);
  action->setObjectName(command.name);
  action->setShortcuts(command.keys);
  action->setCheckable(command.isChecked != nullptr);
  action->setIconVisibleInMenu(!action->isCheckable());
  action->setIconText(action->iconText().remove(u'…'));
  if (!command.keys.empty()) {
    action->setToolTip(QStringLiteral("%1 (%2)").arg(
        action->iconText(), command.keys.front().toString(QKeySequence::NativeText)));
  }
  connect(action, &QAction::triggered, this, [this, run = command.run] {
    run();
    refresh();
  });
  menu->addAction(action);
  commands_.emplace_back(action, std::move(command));
  return action;
}

void Actions::refresh() {
  for (const auto& [action, command] : commands_) {
    if (command.isAvailable) action->setEnabled(command.isAvailable());
    if (command.isChecked) action->setChecked(command.isChecked());
  }
}

}  // namespace inkcad
