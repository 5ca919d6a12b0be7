#include <QApplication>
#include <QMessageBox>
#include <QProcess>
#include <QTest>
#include <csignal>
#include <fstream>

#include "app/files/input.h"
#include "app/files/resources.h"
#include "app/window/launch.h"
#include "app/window/settings.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

class UnscaledRecovery : public WindowTest {
 protected:
  FileActions& files() { return driver.window().files(); }

  /// Leaves the window's copy for recovery behind as a crash would, and empties the window.
  void crash() {
    ASSERT_TRUE(QTest::qWaitFor([] { return recoveryFiles() == 1; }, 60'000));
    const QString stem = recoveryFolder().entryInfoList({"*.inkcad"}).front().completeBaseName();
    for (const char* ending : {".inkcad", ".original"})
      QFile::copy(recoveryFolder().filePath(stem + ending), recoveryFolder().filePath("crashed") + ending);
    answerNextQuestion(QMessageBox::Discard);
    driver.trigger("new");
  }

  void restore() {
    answerNextQuestion(QMessageBox::Open);
    offerRecovery(driver.window());
  }
};

TEST_F(UnscaledRecovery, TheWorkOfTwoKilledProgramsIsOfferedBack) {
  write("0.ndjson", inkFileOf({line(0)}));
  write("1.ndjson", inkFileOf({line(0), line(100)}));
  std::array<QProcess, 2> programs;
  programs[0].start(INKCAD_PROGRAM, {path("0.ndjson")});
  programs[1].start(INKCAD_PROGRAM, {path("1.ndjson")});
  ASSERT_TRUE(QTest::qWaitFor([] { return recoveryFiles() == 2; }, 120'000));
  EXPECT_TRUE(RecoveryFile::abandoned().empty()) << "they are still running";
  for (QProcess& program : programs) {
    program.kill();
    program.waitForFinished();
  }

  answerNextQuestion(QMessageBox::Open);
  offerRecovery(driver.window());
  std::multiset<size_t> strokes;
  QWidgetList windows = QApplication::topLevelWidgets();
  windows.removeIf([](QWidget* widget) { return qobject_cast<MainWindow*>(widget) == nullptr; });
  for (QWidget* widget : windows) {
    auto* window = qobject_cast<MainWindow*>(widget);
    strokes.insert(window->document().drawing().ink.size());
    EXPECT_EQ(recoveryFiles(), 3 - std::ssize(strokes)) << "a second crash must lose nothing either";
    answerNextQuestion(QMessageBox::Discard);
    EXPECT_TRUE(window->close());
  }
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  EXPECT_EQ(strokes, (std::multiset<size_t>{1, 2}));
  EXPECT_EQ(recoveryFiles(), 0);
}

TEST_F(UnscaledRecovery, EachWindowKeepsItsOwnCopyForRecoveryUntilItIsSaved) {
  const std::unique_ptr<MainWindow> second(&driver.window().another());
  second->document().addStroke({line(0)});
  drawBox();
  ASSERT_TRUE(QTest::qWaitFor([] { return recoveryFiles() == 2; }, 60'000));
  driver.writeTo("save", path("part"));
  EXPECT_EQ(recoveryFiles(), 1);
}

TEST_F(UnscaledRecovery, RestoredWorkIsSavedToItsFileWithoutAQuestion) {
  drawBox();
  driver.writeTo("save", path("part"));
  const std::string saved = contentOf("part.inkcad");
  driver.draw(Pen, line(-200));
  crash();
  restore();
  EXPECT_TRUE(files().save());
  EXPECT_GT(contentOf("part.inkcad").size(), saved.size());
}

TEST_F(UnscaledRecovery, RestoredWorkAsksBeforeItReplacesWhatAnotherWindowSavedBeforeTheCrash) {
  drawBox();
  driver.writeTo("save", path("part"));
  const auto ours = std::filesystem::last_write_time(toPath(path("part.inkcad")));
  write("part.inkcad", "theirs");
  std::filesystem::last_write_time(toPath(path("part.inkcad")), ours + std::chrono::milliseconds(5));
  driver.draw(Pen, line(-200));
  crash();
  restore();
  answerNextQuestion(QMessageBox::Cancel);
  EXPECT_FALSE(files().save());
  EXPECT_TRUE(contentOf("part.inkcad") == "theirs");
}

TEST_F(UnscaledRecovery, WhatALockFileSaysHidesNoCopy) {
  drawBox();
  crash();
  for (const char* content : {"", "4242\ninkcad\nan-old-host-name\n\n\n"}) {
    std::ofstream(toPath(recoveryFolder().filePath("crashed.lock"))) << content;
    const auto offered = RecoveryFile::abandoned();
    EXPECT_EQ(offered.size(), 1) << content;
    EXPECT_TRUE(RecoveryFile::abandoned().empty()) << "it is on offer already";
  }
}

TEST_F(UnscaledRecovery, AProgramThatIsToldToEndKeepsItsLastStrokes) {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    const std::string name = std::to_string(signal) + ".ndjson";
    write(name.c_str(), inkFileOf({line(0), line(100), line(200)}));
    QProcess program;
    // A test that runs in the background inherits ignored signals.
    program.setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers);
    program.start(INKCAD_PROGRAM, {path(name.c_str())});
    // The file is open now, and the first copy for recovery is not due yet.
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return settings::recentFiles().contains(path(name.c_str())); }, 120'000));
    kill(static_cast<pid_t>(program.processId()), signal);
    ASSERT_TRUE(program.waitForFinished(120'000));
    const auto left = RecoveryFile::abandoned();
    ASSERT_EQ(left.size(), 1) << "signal " << signal;
    EXPECT_EQ(readInputs(toPath(left[0]->path())).at(0).solvedDocument().drawing.ink.size(), 3);
    left[0]->remove();
  }
}

}  // namespace
}  // namespace inkcad::testing
