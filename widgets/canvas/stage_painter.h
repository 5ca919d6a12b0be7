#pragma once

#include <QImage>

#include "widgets/canvas/stage.h"

namespace inkcad {

class StagePainter {
 public:
  void paint(QPainter& painter, const Stage& stage, const Theme& theme);

 private:
  void paintPicture(QPainter& painter, const Stage& stage, const Theme& theme);

  std::shared_ptr<const std::string> decoded_;
  QImage picture_;
  /// Grid, sketch and marks, painted once so that ink costs the same on any sketch.
  QImage backdrop_;
  std::uint64_t revision_ = 0;
  const Theme* theme_ = nullptr;
};

/// Geometry gets a pen of this colour and width; labels and glyphs take the colour and light up their
/// geometry.
void paintHighlight(QPainter& painter, const Stage& stage, const Theme& theme, const Selection& items,
                    const QColor& colour, double width);

}  // namespace inkcad
