#include "ml/picture/read_picture.h"

#include <format>
#include <opencv2/imgproc.hpp>

#include "core/edit/copies.h"
#include "core/error.h"
#include "ml/picture/figure_reader.h"
#include "ml/picture/grouping.h"
#include "ml/picture/page.h"
#include "ml/picture/tracing.h"

namespace inkcad {
namespace {

constexpr double kMostInk = 0.3;  // Of the page.
constexpr size_t kMostStrokes = 4000;
constexpr double kTracingShare = 0.1;  // Of the time.

// Line widths.
constexpr double kLongestSpeck = 2;
constexpr double kWidestGap =
    14;  // Within one figure, as between dashes. A hand draws figures further apart.

/// A mark too short to be a line is a point only if it is fatter than one.
bool isSpeck(const Stroke& stroke, const InkMap& map) {
  if (lengthOf(stroke) > kLongestSpeck * map.lineWidth) return false;
  const Vec2 middle = boundsOf(stroke).center();
  const int reach = static_cast<int>(std::ceil(1.5 * map.lineWidth));
  const cv::Rect around(static_cast<int>(middle.x) - reach, static_cast<int>(-middle.y) - reach,
                        2 * reach + 1, 2 * reach + 1);
  return cv::countNonZero(map.mask(around & cv::Rect({}, map.mask.size()))) <
         1.3 * map.lineWidth * map.lineWidth;
}

std::vector<Stroke> strokesOn(const InkMap& map) {
  if (map.lineWidth == 0) return {};
  if (cv::countNonZero(map.mask) > kMostInk * static_cast<double>(map.mask.total()))
    throw Error("this does not look like a line drawing");
  std::vector<Stroke> strokes = strokesOf(skeletonOf(map.mask), map.lineWidth);
  std::erase_if(strokes, [&](const Stroke& stroke) { return isSpeck(stroke, map); });
  strokes.insert(strokes.end(), map.edges.begin(), map.edges.end());
  if (strokes.size() > kMostStrokes)
    throw Error(
        std::format("this does not look like a line drawing: it has more than {} lines", kMostStrokes));
  return strokes;
}

PictureFigure inPagePixels(PictureFigure figure, double pixel) {
  figure.sketch.transform(pixel);
  figure.pixel *= pixel;
  for (Stroke& stroke : figure.ink) stroke = scaled(std::move(stroke), pixel);
  return figure;
}

}  // namespace

Sketch PictureReading::sketch() const {
  Sketch all;
  for (const PictureFigure& figure : figures) all = paste(std::move(all), figure.sketch, {}).sketch;
  return all;
}

std::optional<PictureReading> readPicture(const Networks& networks, const Bitmap& picture, Framing framing,
                                          const Progress& progress) {
  const SheetView sheet = sheetViewOf(picture, framing == Framing::SheetSetStraight);
  cv::Mat grey;
  cv::cvtColor(sheet.colours, grey, cv::COLOR_RGB2GRAY);
  PictureReading reading{.page = {grey.cols, grey.rows, {grey.data, grey.data + grey.total()}},
                         .slanted = sheet.slanted};
  const InkMap map = inkMapOf(sheet.colours);
  const std::vector<Stroke> all = strokesOn(map);
  if (all.empty()) return reading;

  // A picture so coarse that it is read as one image is one figure.
  const double gap = fitsOneImage(all, map.lineWidth) ? boundsOf(all).longSide() : kWidestGap * map.lineWidth;
  size_t done = 0;
  for (std::vector<Stroke>& strokes : figuresOf(all, gap)) {
    const std::optional sketch = readFigure(networks, map, strokes, [&](double share) {
      const double strokesDone = static_cast<double>(done) + share * static_cast<double>(strokes.size());
      return !progress ||
             progress(std::lerp(kTracingShare, 1, strokesDone / static_cast<double>(all.size())));
    });
    if (!sketch) return {};
    done += strokes.size();
    const double pixel = screenPixelOf(strokes, map.lineWidth);
    if (sketch->primitiveCount() > 0)
      reading.figures.push_back(inPagePixels({*sketch, std::move(strokes), pixel}, map.pixel));
  }
  return reading;
}

}  // namespace inkcad
