#include "app/window/launch.h"

#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QStyleHints>

#include "app/files/resources.h"
#include "app/window/main_window.h"
#include "app/window/settings.h"

namespace inkcad {
namespace {

/// The libraries that come with InkCAD would look for fonts and keyboards where they were built.
void useTheDesktopsData() {
  for (const auto& [name, path] : {std::pair{"FONTCONFIG_PATH", "/etc/fonts"},
                                   {"FONTCONFIG_FILE", "/etc/fonts/fonts.conf"},
                                   {"XKB_CONFIG_ROOT", "/usr/share/X11/xkb"},
                                   {"XLOCALEDIR", "/usr/share/X11/locale"}}) {
    if (!qEnvironmentVariableIsSet(name) && std::filesystem::exists(path)) qputenv(name, path);
  }
}

}  // namespace

void offerRecovery(MainWindow& window) {
  const auto files = RecoveryFile::abandoned();
  if (files.empty()) return;
  QString text = MainWindow::tr("InkCAD ended before this work was saved:\n");
  for (const auto& file : files) {
    const QString name =
        file->original().isEmpty() ? MainWindow::tr("Untitled") : QFileInfo(file->original()).fileName();
    text += QStringLiteral("\n%1, %2")
                .arg(name, QLocale().toString(QFileInfo(file->path()).lastModified(), QLocale::ShortFormat));
  }
  QMessageBox box(QMessageBox::Question, MainWindow::tr("Restore your work?"), text,
                  QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, &window);
  box.setTextFormat(Qt::PlainText);
  box.button(QMessageBox::Open)->setText(MainWindow::tr("&Restore"));
  box.button(QMessageBox::Discard)->setText(MainWindow::tr("&Discard"));
  box.button(QMessageBox::Cancel)->setText(MainWindow::tr("&Later"));
  box.setDefaultButton(QMessageBox::Open);
  const int answer = box.exec();
  for (const auto& file : files) {
    const bool empty = !window.document().busy() && window.document().drawing().sameWork({});
    if (answer == QMessageBox::Open) (empty ? window : window.another()).files().restore(file);
    if (answer == QMessageBox::Discard) file->remove();
  }
}

int launchWindow(int& argc, char** argv, const std::filesystem::path& file,
                 const std::filesystem::path& weights) {
  useTheDesktopsData();
  const QApplication application(argc, argv);
  QApplication::setApplicationName(QStringLiteral("InkCAD"));
  QApplication::setDesktopFileName(QStringLiteral("inkcad"));
  QApplication::setStyle(QStringLiteral("Fusion"));
  settings::applyTheme();
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, settings::applyTheme);
  MainWindow window(weights.empty() ? shippedWeights() : weights);
  window.show();
  if (!file.empty()) window.files().open(file);
  QTimer::singleShot(0, &window, [&window] { offerRecovery(window); });
  return QApplication::exec();
}

}  // namespace inkcad
