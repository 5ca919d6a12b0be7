#include <sys/resource.h>
#include <unistd.h>

#include <QApplication>
#include <QDir>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>
#include <csignal>
#include <fstream>

#include "app/files/resources.h"
#include "app/window/launch.h"
#include "app/window/settings.h"
#include "core/cut/faults.h"
#include "tests/support/printing.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

class UnscaledFiles : public WindowTest {
 protected:
  FileActions& files() { return driver.window().files(); }
  bool open(const char* name) { return files().open(toPath(path(name))); }
  void write(const char* name, const std::string& text) { std::ofstream(toPath(path(name))) << text; }

  static qsizetype recoveryFiles() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
        .entryList({"*.inkcad"})
        .size();
  }

  QList<QAction*> entriesOf(const char* submenu) {
    auto* menu = driver.window().findChild<QMenu*>(submenu);
    emit qobject_cast<QMenu*>(menu->parent())->aboutToShow();
    return menu->actions();
  }

  void expectSavingFailsHarmlessly(const std::function<void(bool)>& hinder) {
    driver.draw(Pen, line(0));
    driver.writeTo("save", path("part"));
    const std::string saved = contentOf("part.inkcad");
    drawBox();
    hinder(true);
    const bool succeeded = files().save();
    hinder(false);
    EXPECT_FALSE(succeeded);
    EXPECT_TRUE(driver.message().contains("part.inkcad: cannot be written"))
        << driver.message().toStdString();
    EXPECT_EQ(contentOf("part.inkcad"), saved);
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    EXPECT_TRUE(files().hasUnsavedWork());
    EXPECT_TRUE(files().save());
  }
};

TEST_F(UnscaledFiles, ClosingAsksUntilTheWorkIsSavedAndAllOfItComesBack) {
  drawBox();
  driver.writeTo("export", path("part.dxf"));
  answerNextQuestion(QMessageBox::Cancel);
  EXPECT_FALSE(driver.window().close());
  driver.trigger("inches");
  driver.trigger("zoom-in");
  const Frame frame = driver.stage().frame();
  const Sketch sketch = driver.settled();
  driver.writeTo("save", path("Maß übrig v1.2"));
  driver.trigger("new");
  driver.trigger("millimetres");
  EXPECT_EQ(driver.settled().primitiveCount(), 0);

  entriesOf("recent").at(0)->trigger();
  EXPECT_EQ(files().documentName(), "Maß übrig v1.2.inkcad");
  EXPECT_EQ(driver.settled(), sketch);
  EXPECT_EQ(driver.document().drawing().ink.size(), 1);
  EXPECT_EQ(driver.stage().frame().unit, Unit::Inch);
  EXPECT_LT(QLineF(driver.stage().viewport().toScreen({9, 9}), frame.viewport.toScreen({9, 9})).length(),
            1e-6);
  EXPECT_TRUE(driver.window().close());
}

TEST_F(UnscaledFiles, ErasingEverythingInASavedDocumentIsAChange) {
  drawBox();
  driver.writeTo("save", path("part"));
  driver.trigger("select-all");
  driver.trigger("delete");
  EXPECT_TRUE(files().hasUnsavedWork());
  driver.trigger("undo");
  EXPECT_FALSE(files().hasUnsavedWork());
}

TEST_F(UnscaledFiles, ADamagedOrNewerFileIsRefusedByNameAndChangesNothing) {
  drawBox();
  const Sketch before = driver.settled();
  write("next.inkcad", R"({"format": "inkcad", "version": 7})");
  EXPECT_FALSE(open("next.inkcad"));
  EXPECT_TRUE(driver.message().contains("next.inkcad: saved by a newer InkCAD, in format version 7"));
  write("cut.json", R"({"primitives": [)");
  EXPECT_FALSE(open("cut.json"));
  EXPECT_EQ(driver.settled(), before);
}

TEST_F(UnscaledFiles, ADroppedFileOpens) {
  write("ink.ndjson", inkFileOf({line(0)}));
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path("ink.ndjson"))});
  QDragEnterEvent enter(QPointF(300, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&driver.window(), &enter);
  QApplication::sendEvent(&driver.window(), &drop);
  EXPECT_TRUE(QTest::qWaitFor([&] { return driver.document().sketch().primitiveCount() == 1; }, 60'000));
}

TEST_F(UnscaledFiles, AFullDiskLosesNothing) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  expectSavingFailsHarmlessly([&](bool full) {
    const rlimit limit{full ? 500 : usual.rlim_cur, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  });
}

TEST_F(UnscaledFiles, AReadOnlyFolderLosesNothing) {
  constexpr uid_t kNobody = 65534;  // Root may write anywhere.
  expectSavingFailsHarmlessly([&](bool locked) {
    if (getuid() == 0 && !locked) {
      ASSERT_EQ(seteuid(0), 0);
    }
    std::filesystem::permissions(toPath(folder.path()),
                                 static_cast<std::filesystem::perms>(locked ? 0555 : 0755));
    if (getuid() == 0 && locked) {
      ASSERT_EQ(seteuid(kNobody), 0);
    }
  });
}

TEST_F(UnscaledFiles, SavingOverSomeoneElsesChangesAsksFirst) {
  drawBox();
  driver.writeTo("save", path("part"));
  write("part.inkcad", "theirs");
  std::filesystem::last_write_time(toPath(path("part.inkcad")),
                                   std::filesystem::file_time_type::clock::now() + std::chrono::seconds(9));
  answerNextQuestion(QMessageBox::Cancel);
  EXPECT_FALSE(files().save());
  EXPECT_EQ(contentOf("part.inkcad"), "theirs");
}

TEST_F(UnscaledFiles, TheWorkOfTwoKilledProgramsIsOfferedBack) {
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

TEST_F(UnscaledFiles, EachWindowKeepsItsOwnCopyForRecoveryUntilItIsSaved) {
  const std::unique_ptr<MainWindow> second(&driver.window().another());
  second->document().addStroke({line(0)});
  drawBox();
  ASSERT_TRUE(QTest::qWaitFor([] { return recoveryFiles() == 2; }, 60'000));
  driver.writeTo("save", path("part"));
  EXPECT_EQ(recoveryFiles(), 1);
}

TEST_F(UnscaledFiles, EveryExampleIsAFinishedPartThatSaveDoesNotOverwrite) {
  ASSERT_GE(entriesOf("examples").size(), 3);
  for (QAction* example : entriesOf("examples")) {
    example->trigger();
    EXPECT_EQ(driver.degreesOfFreedom(), 0);
    EXPECT_GT(driver.settled().primitiveCount(), 5);
    EXPECT_TRUE(faultsOf(driver.settled()).openEnds.empty());
    EXPECT_EQ(files().documentName(), "Untitled");
  }
}

TEST_F(UnscaledFiles, ThePreviewGivesTheSizeAndNamesWhatIsWrong) {
  write("part.json", R"({"primitives": [{"type": "circle", "center": [0, 0], "radius": 20},
    {"type": "line", "start": [0, 0], "end": [30, 0]}, {"type": "line", "start": [5, 0], "end": [9, 0]},
    {"type": "line", "start": [0, -50], "end": [0, 50], "construction": true}]})");
  ASSERT_TRUE(open("part.json"));
  answerNextDialog([](QWidget& dialog) {
    const QString findings = dialog.findChild<QLabel*>("findings")->text();
    for (const char* words : {"Open ends: 4", "Overlaps: 1", "Crossings: 1", "sized: 3", "ink): 1"})
      EXPECT_TRUE(findings.contains(words)) << words;
    EXPECT_EQ(dialog.findChild<QLabel*>("extent")->text(), "50 × 40 mm");
    auto* kerf = dialog.findChild<QDoubleSpinBox*>();
    kerf->selectAll();
    QTest::keyClicks(kerf, "0,2");
    EXPECT_EQ(dialog.findChild<QLabel*>("extent")->text(), "50.1 × 40.2 mm");
    dialog.close();
  });
  driver.trigger("export");
}

}  // namespace
}  // namespace inkcad::testing
