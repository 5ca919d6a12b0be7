#include "app/document/picture_task.h"

#include "core/edit/copies.h"

namespace inkcad {
namespace {

Edited added(const Drawing& drawing, const PictureDrawing& read, const Bounds& room) {
  constexpr double kRoomShare = 0.72;
  constexpr double kLeastShown = 0.05;  // Of the picture.
  Sketch sketch = read.drawing.sketch;
  Underlay picture = read.drawing.picture;
  const Bounds drawn = sketch.primitiveCount() == 0 ? picture.place : sketch.bounds();
  const double fit = kRoomShare / std::max({drawn.size().x / room.size().x, drawn.size().y / room.size().y,
                                            kLeastShown * picture.place.longSide() / room.longSide()});
  const Vec2 offset = room.center() - drawn.center() * fit;
  picture.place = {picture.place.min * fit + offset, picture.place.max * fit + offset};
  // To keep its size it is scaled back from the fit, and the view and the picture follow that.
  const bool trueSize = read.drawing.trueSize && drawing.sketch.primitiveCount() == 0;
  const double back = trueSize ? 1 / fit : 1;
  if (!trueSize) sketch.transform(fit);
  return {.sketch = paste(drawing.sketch, sketch, offset * back).sketch,
          .remark = sketch.primitiveCount() == 0 ? "No drawing was found in the picture." : read.remark,
          .scale = back,
          .picture = picture};
}

}  // namespace

Document::Task pictureTask(DecodedPicture picture, const Bounds& room) {
  return [picture = std::move(picture), room](const Networks& networks, const Progress& progress) -> Edit {
    const std::optional read = drawingOf(networks, picture, {}, progress);
    if (!read) return {};
    return [read = *read, room](const Drawing& drawing) { return added(drawing, read, room); };
  };
}

}  // namespace inkcad
