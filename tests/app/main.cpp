#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>

#include "app/window/settings.h"

namespace {

QtMessageHandler usualHandler = nullptr;

/// The window survives a fault of its own, and logs it. A test must not.
void failOnFaults(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  if (qstrcmp(context.category, "inkcad.fault") == 0) {
    ADD_FAILURE() << "a fault, and no refusal: " << message.toStdString();
  } else {
    usualHandler(type, context, message);
  }
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Tests must neither see nor touch the settings, the recovery files and the desktop of whoever runs them.
  const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path().toUtf8());
  qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
  usualHandler = qInstallMessageHandler(failOnFaults);
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setApplicationName(QStringLiteral("InkCAD"));
  QLocale::setDefault(QLocale::c());
  inkcad::settings::applyTheme();
  return RUN_ALL_TESTS();
}
