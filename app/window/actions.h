#pragma once

#include <QAction>
#include <QMenu>

namespace inkcad {

/// One thing that a person can ask for. Its name also finds its icon.
struct Command {
  QString name;
  QString text;
  QList<QKeySequence> keys;
  std::function<void()> run;
  std::function<bool()> isAvailable;  ///< Always, if empty.
  std::function<bool()> isChecked;    ///< It has no tick if empty.
};

/// The one catalogue of actions, from which the menus and bars are made.
class Actions : public QObject {
 public:
  using QObject::QObject;

  QAction* add(QMenu* menu, Command command);
  QAction* operator[](const QString& name) const { return findChild<QAction*>(name); }

  /// Asks each command again whether it is available and checked.
  void refresh();

 private:
  std::vector<std::pair<QAction*, Command>> commands_;
};

}  // namespace inkcad
