#include "app/window/desktop.h"

#include <QDir>
#include <QStandardPaths>

namespace inkcad {
namespace {

/// The folders of the icon theme specification, which cursor themes share.
QByteArray cursorPath() {
  QStringList folders;
  for (const QString& data : QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation))
    folders << data + QStringLiteral("/icons");
  folders.insert(1, QDir::home().filePath(QStringLiteral(".icons")));
  folders << QStringLiteral("/usr/share/pixmaps");
  return QFile::encodeName(folders.join(u':'));
}

}  // namespace

void useTheDesktop() {
  // The libraries would look where they were built.
  for (const auto& [name, path] : {std::pair{"FONTCONFIG_PATH", "/etc/fonts"},
                                   {"FONTCONFIG_FILE", "/etc/fonts/fonts.conf"},
                                   {"XKB_CONFIG_ROOT", "/usr/share/X11/xkb"},
                                   {"XLOCALEDIR", "/usr/share/X11/locale"}}) {
    if (!qEnvironmentVariableIsSet(name) && std::filesystem::exists(path)) qputenv(name, path);
  }
  if (!qEnvironmentVariableIsSet("XCURSOR_PATH")) qputenv("XCURSOR_PATH", cursorPath());
  // Qt picks the portal by itself only in a Flatpak or a Snap. The themes that desktops name here, such as
  // gtk3, are plugins for the system's Qt, which this one cannot load. "generic" asks for Qt's own dialogs.
  if (qgetenv("QT_QPA_PLATFORMTHEME") != "generic") qputenv("QT_QPA_PLATFORMTHEME", "xdgdesktopportal");
}

}  // namespace inkcad
