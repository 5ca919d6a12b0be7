#pragma once

#include <QIcon>
#include <QPalette>

namespace inkcad {

QIcon appIcon();

/// In the palette's text colour, so that it shows on light and dark desktops. Null if there is none.
QIcon actionIcon(const QString& name, const QPalette& palette);

}  // namespace inkcad
