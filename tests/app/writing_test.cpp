#include <QTest>

#include "tests/support/lettering.h"
#include "tests/support/printing.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

class Handwritten : public WindowTest {
 protected:
  void write(std::u32string_view text, Vec2 place) {
    for (const Stroke& stroke : lettered(text, place)) driver.draw(Pen, stroke);
  }

  void drawPlate() { driver.draw(Pen, strokeThrough(rectangle({20, 10}, 480, 300), Closure::Closed)); }
  double width() { return driver.document().sketch().bounds().size().x; }
  bool becomesWide(double wanted) {
    return QTest::qWaitFor([&] { return std::abs(width() - wanted) < 1e-6; }, 60'000);
  }
};

TEST_F(Handwritten, ASizeTakesEffectByItselfAndIsOneUndoStep) {
  drawPlate();
  const Sketch drawn = driver.settled();
  write(U"120", {20, 186});
  ASSERT_TRUE(becomesWide(120)) << driver.settled();
  driver.trigger("undo");
  EXPECT_EQ(driver.settled(), drawn);
  EXPECT_EQ(driver.document().drawing().ink.size(), 1);
  driver.trigger("redo");
  EXPECT_NEAR(width(), 120, 1e-6);
}

TEST_F(Handwritten, NothingMovesUnderAPenThatIsDown) {
  drawPlate();
  const Sketch drawn = driver.settled();
  write(U"120", {20, 186});
  const Stroke hole = strokeAround({0, 0}, 50);
  driver.press(Pen, hole);
  QTest::qWait(2 * Document::kWritingEndsMs);
  EXPECT_EQ(driver.document().sketch(), drawn);
  driver.send(Pen, hole.back().at, Qt::NoButton);
  EXPECT_TRUE(becomesWide(120));
  EXPECT_EQ(driver.settled().primitiveCount(), 5);
}

TEST_F(Handwritten, ADoubtIsSavedAndListedUntilTheSizeIsConfirmed) {
  drawPlate();
  write(U"120", {20, 186});
  ASSERT_TRUE(becomesWide(120));
  write(U"25", {298, 10});
  driver.writeTo("save", path("plate"));
  driver.trigger("new");
  ASSERT_TRUE(driver.window().files().open(path("plate.inkcad").toStdString()));
  const auto doubts = [&] {
    return std::ranges::count_if(driver.document().drawing().writing.all(),
                                 [](const Writing& writing) { return !writing.doubt.empty(); });
  };
  EXPECT_NEAR(driver.settled().bounds().size().y, 25, 1e-6);
  ASSERT_EQ(doubts(), 1);

  const std::vector<Label>& labels = driver.stage().marks().labels;
  const auto label = std::ranges::find(labels, "25", &Label::text);
  ASSERT_NE(label, labels.end());
  driver.tap(Pen, driver.placeOf(label->box.center()));
  driver.pressKey(Qt::Key_Return);
  driver.settled();
  EXPECT_EQ(doubts(), 0);
}

}  // namespace
}  // namespace inkcad::testing
