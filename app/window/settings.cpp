#include "app/window/settings.h"

#include <QApplication>
#include <QSettings>
#include <QStyleHints>

#include "widgets/paint/theme.h"

namespace inkcad::settings {
namespace {

constexpr qsizetype kMostRecent = 8;

QSettings store() { return QSettings(QStringLiteral("inkcad"), QStringLiteral("inkcad")); }

}  // namespace

QStringList recentFiles() { return store().value("recentFiles").toStringList(); }

void noteRecentFile(const QString& file) {
  QStringList files = recentFiles();
  files.removeAll(file);
  files.prepend(file);
  store().setValue("recentFiles", files.mid(0, kMostRecent));
}

Unit unit() { return store().value("inches").toBool() ? Unit::Inch : Unit::Millimetre; }
void setUnit(Unit unit) { store().setValue("inches", unit == Unit::Inch); }

Qt::ColorScheme theme() {
  const QVariant dark = store().value("dark");
  if (!dark.isValid()) return Qt::ColorScheme::Unknown;
  return dark.toBool() ? Qt::ColorScheme::Dark : Qt::ColorScheme::Light;
}

QString onshapeAddress() { return store().value("onshapeAddress").toString(); }
void setOnshapeAddress(const QString& address) { store().setValue("onshapeAddress", address); }

void setTheme(Qt::ColorScheme theme) {
  if (theme == Qt::ColorScheme::Unknown) {
    store().remove("dark");
  } else {
    store().setValue("dark", theme == Qt::ColorScheme::Dark);
  }
  applyTheme();
}

void applyTheme() {
  const Qt::ColorScheme scheme =
      theme() == Qt::ColorScheme::Unknown ? QApplication::styleHints()->colorScheme() : theme();
  QApplication::setPalette(windowPalette(scheme == Qt::ColorScheme::Dark));
}

}  // namespace inkcad::settings
