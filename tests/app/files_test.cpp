#include <sys/resource.h>
#include <unistd.h>

#include <QApplication>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTest>
#include <csignal>
#include <nlohmann/json.hpp>

#include "app/files/resources.h"
#include "app/window/settings.h"
#include "core/cut/faults.h"
#include "core/formats/onshape.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

class UnscaledFiles : public WindowTest {
 protected:
  FileActions& files() { return driver.window().files(); }
  bool open(const char* name) { return files().open(toPath(path(name))); }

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

/// No file may grow past `bytes`, until this is called with no limit.
void limitFiles(std::optional<rlim_t> bytes) {
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = bytes.value_or(limit.rlim_max);
  setrlimit(RLIMIT_FSIZE, &limit);
}

TEST_F(UnscaledFiles, AFullDiskLosesNothing) {
  expectSavingFailsHarmlessly([&](bool full) { limitFiles(full ? std::optional(500) : std::nullopt); });
  EXPECT_TRUE(driver.message().contains(qt_error_string(EFBIG))) << driver.message().toStdString();
}

TEST_F(UnscaledFiles, ALargeDocumentThatIsCutShortIsNotSavedAndKeepsItsCopyForRecovery) {
  drawBox();
  driver.writeTo("save", path("part"));
  const std::string saved = contentOf("part.inkcad");
  driver.document().edit([](const Drawing& drawing) {
    Sketch sketch = drawing.sketch;
    for (int i = 0; i < 1000; ++i) sketch.add(Primitive{Circle{{10.0 * i, 500}, 3}});
    return Edited{sketch};
  });
  ASSERT_TRUE(QTest::qWaitFor([] { return recoveryFiles() == 1; }, 60'000));
  limitFiles(20'000);
  const bool succeeded = files().save();
  limitFiles({});
  EXPECT_FALSE(succeeded);
  EXPECT_TRUE(driver.message().contains(qt_error_string(EFBIG))) << driver.message().toStdString();
  EXPECT_TRUE(contentOf("part.inkcad") == saved);
  EXPECT_EQ(recoveryFiles(), 1);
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
  answerNextDialog([](QWidget& dialog) {
    auto& box = dynamic_cast<QMessageBox&>(dialog);
    EXPECT_EQ(box.standardButton(box.defaultButton()), QMessageBox::No) << "Enter must not replace the file";
    box.button(QMessageBox::Cancel)->click();
  });
  EXPECT_FALSE(files().save());
  EXPECT_EQ(contentOf("part.inkcad"), "theirs");
}

TEST_F(UnscaledFiles, ASizeThatIsBeingTypedIsSavedAndExported) {
  driver.draw(Pen, strokeAround({100, 100}, 50));
  driver.writeTo("save", path("part"));
  const auto typeWithoutEnter = [&](const char* text) {
    driver.tap(Pen, driver.placeOn(1));
    driver.pressKeys(text);
  };
  typeWithoutEnter("37");
  driver.pressKey(Qt::Key_S, Qt::ControlModifier);
  EXPECT_NE(contentOf("part.inkcad").find(R"("value":37.0)"), std::string::npos);
  typeWithoutEnter("41");
  driver.writeTo("export-json", path("part"));
  EXPECT_NE(contentOf("part.json").find(R"("value":41.0)"), std::string::npos);

  const std::string saved = contentOf("part.inkcad");
  typeWithoutEnter("4/");
  EXPECT_FALSE(files().save());
  EXPECT_TRUE(driver.message().contains("not a size")) << driver.message().toStdString();
  EXPECT_EQ(contentOf("part.inkcad"), saved);
}

TEST_F(UnscaledFiles, ClosingAsksAboutASizeThatIsBeingTyped) {
  driver.draw(Pen, strokeAround({100, 100}, 50));
  driver.writeTo("save", path("part"));
  driver.pressKeys("37");
  answerNextQuestion(QMessageBox::Save);
  EXPECT_TRUE(driver.window().close());
  EXPECT_NE(contentOf("part.inkcad").find(R"("value":37.0)"), std::string::npos);
}

TEST_F(UnscaledFiles, OneOfAPartStudiosSketchesIsPicked) {
  nlohmann::json studio;
  for (const auto& [name, width] : {std::pair{"Base", 40}, {"Old base", 50}, {"Lid", 60}}) {
    auto feature = nlohmann::json::parse(toOnshapeJson(rectangleSketch(width, 20)))["feature"];
    feature.update({{"name", name}, {"suppressed", width == 50}});
    studio["features"].push_back(feature);
  }
  write("studio.json", studio.dump());
  drawBox();
  const Sketch before = driver.settled();
  answerNextDialog([](QWidget& dialog) { dialog.close(); });
  EXPECT_FALSE(open("studio.json"));
  EXPECT_EQ(driver.settled(), before);
  ASSERT_EQ(driver.message().toStdString(), "");

  answerNextDialog([](QWidget& dialog) {
    auto* list = dialog.findChild<QListWidget*>();
    EXPECT_EQ(list->count(), 2);
    EXPECT_EQ(list->item(1)->text(), "Lid\n60 × 20 mm");
    list->setCurrentRow(1);
    QTest::keyClick(list, Qt::Key_Return);
  });
  ASSERT_TRUE(open("studio.json"));
  EXPECT_NEAR(driver.settled().bounds().size().x, 60, 1e-9);
}

TEST_F(UnscaledFiles, ANameTypedWithoutItsEndingAsksBeforeItReplacesAFile) {
  drawBox();
  write("part.inkcad", "theirs");
  answerNextDialog([&](QWidget& widget) {
    auto& dialog = dynamic_cast<QFileDialog&>(widget);
    // The desktop's own dialog sees only the name as typed, and so has nothing to ask.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path("part"));
    static_cast<QDialog&>(dialog).accept();
    answerNextQuestion(QMessageBox::No);
  });
  EXPECT_FALSE(files().askToSave());
  EXPECT_TRUE(contentOf("part.inkcad") == "theirs");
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
    for (const char* words :
         {"Parts: 1", "Open ends: 2", "Overlaps: 1", "Crossings: 1", "sized: 3", "ink): 1"})
      EXPECT_TRUE(findings.contains(words)) << words;
    EXPECT_EQ(dialog.findChild<QLabel*>("extent")->text(), "50 × 40 mm");
    dialog.findChild<QDoubleSpinBox*>()->setValue(0.2);
    const QString refusal = dialog.findChild<QLabel*>("findings")->text();
    EXPECT_TRUE(refusal.contains("curves cross near x 20.0, y 0.0 mm") && refusal.endsWith(findings));
    dialog.close();
  });
  driver.trigger("export");

  write("disc.json", R"({"primitives": [{"type": "circle", "center": [0, 0], "radius": 20}]})");
  ASSERT_TRUE(open("disc.json"));
  answerNextDialog([](QWidget& dialog) {
    auto* kerf = dialog.findChild<QDoubleSpinBox*>();
    kerf->selectAll();
    QTest::keyClicks(kerf, "0,2");
    EXPECT_EQ(dialog.findChild<QLabel*>("extent")->text(), "40.2 × 40.2 mm");
    dialog.close();
  });
  driver.trigger("export");
}

}  // namespace
}  // namespace inkcad::testing
