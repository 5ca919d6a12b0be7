#pragma once

#include <QStringList>

#include "core/sketch/units.h"

namespace inkcad::settings {

// What is remembered from one start to the next.

/// Newest first.
QStringList recentFiles();
void noteRecentFile(const QString& file);

/// For new documents.
Unit unit();
void setUnit(Unit unit);

/// The Part Studio that was sent to last.
QString onshapeAddress();
void setOnshapeAddress(const QString& address);

/// Unknown follows the desktop.
Qt::ColorScheme theme();
void setTheme(Qt::ColorScheme theme);
void applyTheme();

}  // namespace inkcad::settings
