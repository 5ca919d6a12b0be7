#include "app/document/picture_task.h"

#include "app/files/pictures.h"
#include "core/edit/copies.h"

namespace inkcad {

Document::Task pictureTask(QImage image, const Bounds& room) {
  return [image = std::move(image), room](const Networks& networks, const Progress& progress) -> Edit {
    std::optional read = drawingOf(networks, image, 1, progress);
    if (!read) return {};
    const bool blank = read->sketch.primitiveCount() == 0;
    const Bounds drawn = blank ? read->picture.place : read->sketch.bounds();
    const double scale = 0.72 / std::max({drawn.size().x / room.size().x, drawn.size().y / room.size().y,
                                          0.05 * read->picture.place.longSide() / room.longSide()});
    const Vec2 offset = room.center() - drawn.center() * scale;
    Sketch sketch = read->sketch;
    sketch.transform(scale);
    Underlay picture = read->picture;
    picture.place = {picture.place.min * scale + offset, picture.place.max * scale + offset};
    return [=](const Drawing& drawing) {
      return Edited{.sketch = paste(drawing.sketch, sketch, offset).sketch,
                    .remark = blank ? "No drawing was found in the picture." : "",
                    .picture = picture};
    };
  };
}

}  // namespace inkcad
