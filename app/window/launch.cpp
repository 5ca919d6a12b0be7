#include "app/window/launch.h"

#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QStyleHints>

#include "app/files/resources.h"
#include "app/window/desktop.h"
#include "app/window/main_window.h"
#include "app/window/settings.h"
#include "app/window/termination.h"

namespace inkcad {
namespace {

/// A desktop that logs out waits only a few seconds.
constexpr auto kTimeToReadOn = std::chrono::seconds(2);

/// The first copies keep unread strokes as ink. If the workers catch up in time, the next have them read.
void storeAllWork() {
  std::vector<MainWindow*> windows;
  for (QWidget* widget : QApplication::topLevelWidgets()) {
    // The work in a closed window was saved, or thrown away on purpose.
    auto* window = qobject_cast<MainWindow*>(widget);
    if (window != nullptr && window->isVisible()) windows.push_back(window);
  }
  for (MainWindow* window : windows) window->files().storeForRecovery();
  std::erase_if(windows, [](MainWindow* window) { return !window->document().busy(); });
  QTimer patience;
  patience.setSingleShot(true);
  patience.start(kTimeToReadOn);
  for (MainWindow* window : windows) {
    while (window->document().busy() && patience.isActive())
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
    window->files().storeForRecovery();
  }
}

}  // namespace

void offerRecovery(MainWindow& window) {
  const auto files = RecoveryFile::abandoned();
  if (files.empty()) return;
  QString text = MainWindow::tr("InkCAD ended before this work was saved:\n");
  for (const auto& file : files) {
    const QString original = file->original().file;
    const QString name = original.isEmpty() ? MainWindow::tr("Untitled") : QFileInfo(original).fileName();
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
  useTheDesktop();
  const QApplication application(argc, argv);
  QApplication::setApplicationName(QStringLiteral("InkCAD"));
  QApplication::setDesktopFileName(QStringLiteral("inkcad"));
  QApplication::setStyle(QStringLiteral("Fusion"));
  settings::applyTheme();
  QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, settings::applyTheme);
  MainWindow window(weights.empty() ? shippedWeights() : weights);
  beforeTermination(storeAllWork);
  window.show();
  if (!file.empty()) window.files().open(file);
  QTimer::singleShot(0, &window, [&window] { offerRecovery(window); });
  return QApplication::exec();
}

}  // namespace inkcad
