#include <QCoreApplication>
#include <QDir>

#include "app/files/endings.h"
#include "core/cut/faults.h"
#include "tests/support/printing.h"
#include "tests/support/sketches.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using enum WindowDriver::Device;

/// Whole parts, made as a person would. With INKCAD_JOBS set, their files and pictures stay in that
/// folder, where `readers/test_jobs.py` measures them.
class Jobs : public WindowTest {
 protected:
  QString output(const QString& name) const {
    return QDir(qEnvironmentVariable("INKCAD_JOBS", folder.path())).filePath(name);
  }

  void snap(const QString& name) {
    driver.degreesOfFreedom();
    QCoreApplication::processEvents();
    if (qEnvironmentVariableIsSet("INKCAD_JOBS")) driver.window().grab().save(output(name + ".png"));
  }

  Id draw(const Stroke& stroke) {
    driver.draw(Pen, stroke);
    return std::ranges::max(driver.settled().primitives(), {}, &Primitive::id).id;
  }

  void size(std::initializer_list<Id> curves, const char* value) {
    for (const Id curve : curves) driver.tap(Pen, driver.placeOn(curve));
    driver.type(value);
  }

  /// The shape must be settled by now, so that Define hides no constraint that should have been inferred.
  void defineThePlace() {
    ASSERT_EQ(driver.degreesOfFreedom(), 2) << driver.settled();
    driver.tapButton("define");
  }

  /// `actions` is the count in docs/figures.md.
  void finish(const QString& name, int actions) {
    EXPECT_EQ(driver.degreesOfFreedom(), 0) << driver.settled();
    const Faults faults = faultsOf(driver.settled());
    EXPECT_TRUE(faults.openEnds.empty() && faults.crossings.empty() && faults.overlaps.empty())
        << driver.settled();
    snap(name);
    driver.writeTo("export", output(name + ".dxf"));
    EXPECT_EQ(driver.actions(), actions);
    driver.writeTo("save-as", output(name + "-done"));
  }
};

TEST_F(Jobs, PlateWithFourHolesAndASlot) {
  Outline outline = rectangle({25, 15}, 690, 470);
  for (Corner& drawn : outline) drawn.fillet = 52;
  Figure slot;
  addBelt(slot, {{{-60, 25}, 30}, {{115, 25}, 30}});
  draw(strokeThrough(outline, Closure::Closed));
  const Id left = driver.curveAt({-320, 15});
  const Id right = driver.curveAt({370, 15});
  const Id top = driver.curveAt({25, 250});
  const Id bottom = driver.curveAt({25, -220});
  const Id corner = driver.curveAt({-320, 250});
  const std::array holes{draw(strokeAround({-255, 188}, 16)), draw(strokeAround({307, 186}, 15)),
                         draw(strokeAround({305, -158}, 16)), draw(strokeAround({-257, -156}, 17))};
  draw(strokeAlong(slot));
  const Id slotSide = driver.curveAt({25, 55});
  const Id slotEnd = driver.curveAt({145, 25});
  snap("plate-drawn");
  ASSERT_EQ(driver.settled().primitiveCount(), 16);

  for (const Id curve : {top, slotSide}) {
    driver.tap(Pen, driver.placeOn(curve));
    driver.tapButton("centre");
  }
  driver.tapButton("size");
  size({left, right}, "120");
  size({top, bottom}, "80");
  // The other corners and holes follow through what was inferred.
  size({corner}, "8");
  size({holes[0]}, "5");
  size({slotEnd}, "5");
  size({slotSide}, "40-10");
  size({holes[0], left}, "10");
  size({holes[0], top}, "10");
  size({holes[2], right}, "10");
  size({holes[2], bottom}, "10");
  snap("plate-sized");
  ASSERT_EQ(driver.degreesOfFreedom(), 0) << driver.settled();
  driver.writeTo("save", output("Plate"));
  driver.trigger("new");
  ASSERT_TRUE(driver.window().files().open(toPath(output("Plate.inkcad"))));

  const std::vector<Label>& labels = driver.stage().marks().labels;
  const auto width = std::ranges::find(labels, "120", &Label::text);
  ASSERT_NE(width, labels.end());
  driver.tap(Pen, driver.placeOf(width->box.center()));
  snap("plate-editing");
  driver.type("150");
  finish("plate", 45);
}

TEST_F(Jobs, BracketWithAFilletAndARedrawnEdge) {
  draw(bracketStrokes().front());
  snap("bracket-drawn");
  ASSERT_EQ(countOf(driver.settled(), Kind::Line), 6);
  ASSERT_EQ(countOf(driver.settled(), Kind::Arc), 1);
  const Id fillet = driver.curveAt({-92, -62});

  draw(zigzag({250, -175}, {250, -125}, {24, 3}, 9));
  ASSERT_EQ(driver.settled().primitiveCount(), 6);
  const Id end = draw(strokeThrough({{{252, -84}}, {{249, -218}}}));
  const Id foot = driver.curveAt({0, -220});
  const Id back = driver.curveAt({-250, 0});
  const Id head = driver.curveAt({-180, 220});
  size({foot}, "100");
  size({back}, "90");
  size({end}, "25");
  size({head}, "25");
  size({fillet}, "10");
  defineThePlace();
  finish("bracket", 17);
}

TEST_F(Jobs, LinkTrimmedToOneOutline) {
  const Id large = draw(strokeAround({-190, 30}, 120));
  const Id small = draw(strokeAround({230, 30}, 72));
  draw(strokeThrough({{{-178, 150}}, {{240, 101}}}));
  draw(strokeThrough({{{-178, -88}}, {{240, -42}}}));
  driver.tapButton("trim");
  snap("link-drawn");
  driver.drag(Pen, {-110, 50}, {190, 45});
  ASSERT_EQ(cutContours(driver.settled()).size(), 1) << driver.settled();
  driver.tapButton("draw");
  const Id largeHole = draw(strokeAround({-190, 30}, 50));
  const Id smallHole = draw(strokeAround({230, 30}, 30));

  driver.tapButton("size");
  size({largeHole, smallHole}, "70");
  size({large}, "20");
  size({small}, "12");
  size({largeHole}, "16");
  size({smallHole}, "10");
  defineThePlace();
  finish("link", 25);
}

}  // namespace
}  // namespace inkcad::testing
