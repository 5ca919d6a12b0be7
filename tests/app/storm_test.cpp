#include <QAction>
#include <QApplication>
#include <QMessageBox>
#include <QTimer>

#include "app/files/resources.h"
#include "core/solver/solver.h"
#include "ml/training/random.h"
#include "tests/support/window.h"

namespace inkcad::testing {
namespace {

using Device = WindowDriver::Device;

/// Works a window at random, and seldom lets it catch up.
class Storm {
 public:
  void blow() {
    const double ticket = random_.uniform();
    if (ticket < 0.25) {
      drawAnything();
    } else if (ticket < 0.45) {
      driver_->tap(Device::Pen, somewhereOnTheSketch());
    } else if (ticket < 0.53) {
      const Vec2 from = somewhereOnTheSketch();
      driver_->drag(random_.oneOf({Device::Pen, Device::Mouse, Device::Eraser}), from,
                    from + random_.offset(25));
    } else if (ticket < 0.57) {
      driver_->type(QString::number(random_.integer(1, 150)));
    } else if (ticket < 0.87) {
      driver_->trigger(random_.oneOf(
          {"undo",   "undo",    "undo",      "redo",       "redo",       "draw",    "draw",
           "draw",   "select",  "size",      "trim",       "escape",     "delete",  "select-all",
           "copy",   "paste",   "define",    "fillet",     "sharpen",    "mirror",  "construction",
           "to-arc", "to-line", "to-circle", "coincident", "horizontal", "tangent", "equal",
           "fix",    "centre",  "fit",       "zoom-in",    "zoom-out"}));
    } else if (ticket < 0.97) {
      QCoreApplication::processEvents();
    } else if (ticket < 0.985) {
      checkThatNoStrokeIsLost();
    } else if (ticket < 0.995) {
      driver_->window().files().openExample(shippedExamples() /
                                            random_.oneOf({"Plate.inkcad", "Link.inkcad"}));
    } else {
      answerUnsavedWork();
      driver_->window().close();
      driver_.reset();
      driver_ = std::make_unique<WindowDriver>();
    }
  }

  bool isSound() { return isSolved(driver_->settled(), kNearlySolved); }

 private:
  static void answerUnsavedWork() {
    QTimer::singleShot(0, [] {
      if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
        box->done(QMessageBox::Discard);
    });
  }

  Vec2 inView() { return driver_->placeOf(QPointF(random_.uniform(200, 1000), random_.uniform(200, 550))); }

  Vec2 somewhereOnTheSketch() {
    const Figure figure = figureOf(driver_->document().sketch());
    if (figure.empty()) return inView();
    const Vec2 at = pointAt(figure[random_.index(figure.size())].shape, random_.oneOf({0.0, 0.4}));
    const bool clear = driver_->stage()
                           .frame()
                           .rect()
                           .adjusted(90, 90, -90, -90)
                           .contains(driver_->stage().viewport().toScreen(at));
    return clear ? driver_->placeOf(at) : inView();
  }

  void drawAnything() {
    const Vec2 at = inView();
    const std::array strokes{
        strokeAround({}, random_.uniform(10, 60)), strokeThrough(rectangle({}, 120, 80), Closure::Closed),
        strokeThrough({{}, {random_.offset(50)}, {random_.offset(50)}}), zigzag({}, {40, 0}, {0, 25}, 8),
        strokeAlong({{Spline({{-120, 0}, {-60, 50}, {0, -30}, {60, 50}, {120, 0}})}})};
    Stroke stroke = strokes.at(random_.index(strokes.size()));
    for (InkSample& sample : stroke) sample.at += at;
    driver_->draw(random_.oneOf({Device::Pen, Device::Mouse}), stroke);
  }

  /// Strokes on clear canvas, queued behind whatever is still in flight, must all be there in the end.
  void checkThatNoStrokeIsLost() {
    for (const char* action : {"escape", "escape", "draw"}) driver_->trigger(action);
    Viewport far;
    far.centreOn({0, 1e5 * ++excursions_}, driver_->canvas().size());
    driver_->stage().setViewport(far);
    const Vec2 middle = driver_->placeOf(QRectF(driver_->canvas().rect()).center());
    for (const double x : {-200, 0, 200}) {
      Stroke stroke = strokeAround({x, 0}, 50);
      for (InkSample& sample : stroke) sample.at += middle;
      driver_->draw(Device::Pen, stroke);
    }
    driver_->trigger("undo");
    driver_->trigger("redo");
    driver_->settled();
    const auto isFar = [&](const KeptStroke& stroke) {
      return boundsOf(*stroke.samples).gapTo(driver_->stage().viewport().visible(driver_->canvas().size())) ==
             Vec2{};
    };
    EXPECT_EQ(std::ranges::count_if(driver_->document().drawing().ink.all(), isFar), 3);
    EXPECT_TRUE(isSound());
    for (const char* action : {"undo", "undo", "undo", "fit"}) driver_->trigger(action);
  }

  Random random_{static_cast<std::uint64_t>(qEnvironmentVariableIntValue("INKCAD_STORM_SEED"))};
  std::unique_ptr<WindowDriver> driver_ = std::make_unique<WindowDriver>();
  int excursions_ = 0;
};

TEST(UnscaledStorm, RandomWorkWhileRecognitionIsInFlightLosesNothing) {
  Storm storm;
  for (int count = std::max(1000, qEnvironmentVariableIntValue("INKCAD_STORM")); count > 0; --count)
    storm.blow();
  EXPECT_TRUE(storm.isSound());
}

}  // namespace
}  // namespace inkcad::testing
