#include "app/window/desktop.h"

#include <gtest/gtest.h>

#include <QString>
#include <QStringList>

namespace inkcad::testing {
namespace {

TEST(UnscaledDesktop, CursorsAreLookedForInTheSystemsFoldersUnlessThePersonNamesOthers) {
  qunsetenv("XDG_DATA_DIRS");
  qunsetenv("XCURSOR_PATH");
  useTheDesktop();
  const QStringList folders = qEnvironmentVariable("XCURSOR_PATH").split(u':');
  EXPECT_EQ(folders.front(), qEnvironmentVariable("XDG_DATA_HOME") + "/icons");
  EXPECT_TRUE(folders.contains("/usr/share/icons"));

  qputenv("XCURSOR_PATH", "/mine");
  qputenv("QT_QPA_PLATFORMTHEME", "generic");
  useTheDesktop();
  EXPECT_EQ(qgetenv("XCURSOR_PATH"), "/mine");
  EXPECT_EQ(qgetenv("QT_QPA_PLATFORMTHEME"), "generic");
}

}  // namespace
}  // namespace inkcad::testing
