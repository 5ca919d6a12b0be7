#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>

#include "app/window/settings.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Tests must neither see nor touch the settings and the recovery files of whoever runs them.
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path().toUtf8());
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setApplicationName(QStringLiteral("InkCAD"));
  QLocale::setDefault(QLocale::c());
  inkcad::settings::applyTheme();
  return RUN_ALL_TESTS();
}
