#pragma once

#include "app/window/main_window.h"

namespace inkcad {

void fillFileMenu(QMenu* menu, Actions& actions, MainWindow& window);
void fillToolMenu(QMenu* menu, Actions& actions, Canvas& canvas);
void fillViewMenu(QMenu* menu, Actions& actions, Canvas& canvas);

}  // namespace inkcad
