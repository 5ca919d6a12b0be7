#include <gtest/gtest.h>

#include <QCoreApplication>

#include "app/document/document.h"
#include "core/edit/erase.h"
#include "ml/training/random.h"
#include "tests/support/pen.h"

namespace inkcad::testing {
namespace {

/// Needs no window, so that it can also be built alone for the thread sanitizer.
TEST(UnscaledHandOver, StrokesPreviewsEditsAndUndoKeepTheirOrderWhateverTheWorkersPace) {
  Random random(4);
  for (int round = 0; round < 3; ++round) {
    Document document(weightsFolder());
    size_t holes = 0;
    for (int step = 0; step < 40; ++step) {
      const Stroke stroke = strokeAround({200.0 * step + 100, 90}, 40);
      for (const std::ptrdiff_t count : {10, 25, 40})
        document.requestPreview({{stroke.begin(), stroke.begin() + count}});
      document.addStroke({stroke});
      ++holes;
      if (random.chance(0.3)) QCoreApplication::processEvents();
      if (random.chance(0.15)) document.finishWaiting();
      if (random.chance(0.3)) {
        document.undo();
        if (random.chance(0.5)) {
          document.redo();
        } else {
          --holes;
        }
      } else if (random.chance(0.3)) {
        document.edit([](const Drawing& drawing) {
          return erase(drawing.sketch, {{{drawing.sketch.primitives().front().id}}});
        });
        --holes;
      }
    }
    document.finishWaiting();
    EXPECT_EQ(document.sketch().primitiveCount(), holes);
    // It goes with work in flight.
    document.addTask([](const Networks&, const std::function<bool(double)>& goOn) {
      for (int i = 0; i < 1000 && goOn(0.001 * i);) ++i;
      return Edit{};
    });
  }
}

}  // namespace
}  // namespace inkcad::testing
