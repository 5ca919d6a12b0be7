#include "app/window/launch.h"

#include <QApplication>

#include "app/files/resources.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"

namespace inkcad {

int launchWindow(int& argc, char** argv, const std::filesystem::path& file,
                 const std::filesystem::path& weights) {
  const QApplication application(argc, argv);
  QApplication::setApplicationName(QStringLiteral("InkCAD"));
  QApplication::setDesktopFileName(QStringLiteral("inkcad"));
  MainWindow window(weights.empty() ? shippedWeights() : weights);
  window.show();
  if (!file.empty()) window.files().open(file);
  return QApplication::exec();
}

}  // namespace inkcad
