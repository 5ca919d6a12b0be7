#include "ml/picture/read_picture.h"

#include <format>
#include <opencv2/imgproc.hpp>

#include "core/error.h"
#include "core/geometry/curves.h"
#include "core/ink/fit.h"
#include "ml/picture/glancing.h"
#include "ml/picture/grouping.h"
#include "ml/picture/page.h"
#include "ml/picture/tracing.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/continuation.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

constexpr double kMostInk = 0.3;  // Of the page.
constexpr size_t kMostStrokes = 4000;
constexpr size_t kRichestImage = 22;  // Primitives.
constexpr double kUsualSize = 600;    // Screen pixels, in which the recogniser judges a hand.

// Line widths.
constexpr double kWidestImage = 110;
constexpr double kTouching = 3;
constexpr double kLongestSpeck = 2;
constexpr double kCornerRounding = 3.2;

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

/// A line's width rounds every corner and frays every end; what is no larger than that is not meant.
void dropArtefacts(std::vector<Piece>& pieces, double lineWidth) {
  for (size_t i = pieces.size(); i-- > 0 && pieces.size() > 1;) {
    const Shape small = pieces[i].shape;
    if (!hasEnds(small) || lengthOf(small) > kCornerRounding * lineWidth * (isRound(small) ? 1.5 : 0.8))
      continue;
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
    const auto at = [&](Vec2 end) {
      return std::ranges::find_if(pieces, [&](const Piece& p) {
        return hasEnds(p.shape) && (startOf(p.shape) == end || endOf(p.shape) == end);
      });
    };
    const std::array sides{std::pair{at(startOf(small)), startOf(small)},
                           std::pair{at(endOf(small)), endOf(small)}};
    if (sides[0].first == pieces.end() || sides[1].first == pieces.end() || sides[0].first == sides[1].first)
      continue;
    const Vec2 tip =
        meetingPoint(sides[0].first->shape, sides[1].first->shape, pointAt(small, 0.5), 2 * lengthOf(small));
    for (const auto& [side, end] : sides) {
      const Shape& shape = side->shape;
      side->shape =
          startOf(shape) == end ? withEnds(shape, tip, endOf(shape)) : withEnds(shape, startOf(shape), tip);
    }
  }
}

/// Lines that are clear of each other are read as the strokes that they were, each at its own scale.
/// Where they are tangled, and the picture is too coarse to show more, they are read as an image.
class PictureReader {
 public:
  PictureReader(const Networks& networks, const InkMap& map, const std::vector<Stroke>& traced)
      : networks_(networks),
        map_(map),
        pixel_(std::clamp(boundsOf(traced).longSide() / kUsualSize, map.lineWidth / 8, map.lineWidth / 2)),
        lineWidth_(map.lineWidth / pixel_) {
    for (const Stroke& stroke : traced) strokes_.push_back(scaled(stroke, 1 / pixel_));
  }

  std::optional<Sketch> read(const Progress& progress) {
    const auto goOn = [&](double from, double share, size_t done, size_t all) {
      return !progress || progress(from + share * static_cast<double>(done) / static_cast<double>(all));
    };
    if (tryAsImage(strokes_)) return constrainSketch(networks_, sketch_);
    std::vector<Stroke> clear;
    const std::vector<std::vector<Stroke>> clusters = clustersOf(strokes_, kTouching * lineWidth_);
    for (size_t i = 0; i < clusters.size(); ++i) {
      if (!goOn(0.1, 0.2, i, clusters.size())) return {};
      if (clusters.size() == 1 || clusters[i].size() < 3 || !tryAsImage(clusters[i]))
        std::ranges::copy(clusters[i], std::back_inserter(clear));
    }
    std::vector<GroupMember> group;
    clear = inDrawingOrder(std::move(clear), kLongestDash);
    for (size_t i = 0; i < clear.size(); ++i) {
      if (!goOn(0.3, 0.3, i, clear.size())) return {};
      std::vector<Piece> pieces = readStroke(networks_, clear[i]);
      dropArtefacts(pieces, lineWidth_);
      addToGroup(networks_, std::move(pieces), group);
    }
    for (const GroupMember& member : group) add(*member.piece);
    return constrained(progress);
  }

 private:
  bool tryAsImage(const std::vector<Stroke>& strokes) {
    if (boundsOf(strokes).longSide() > kWidestImage * lineWidth_) return false;
    const std::vector<Piece> pieces = readAsImage(networks_, map_, strokes, pixel_);
    // An image shows that there is a free curve, but only the traced line shows its course.
    if (pieces.size() > kRichestImage || std::ranges::any_of(pieces, isSpline, &Piece::shape)) return false;
    for (const Piece& piece : pieces) add(piece);
    return true;
  }

  void add(const Piece& piece) {
    const Shape shape = counterClockwise(scaled(piece.shape, pixel_ * map_.pixel));
    if (isDegenerate(shape)) return;
    ids_.push_back(sketch_.add(Primitive{shape, piece.construction}));
    pieces_.push_back(piece);
  }

  /// A few at a time, so that early ones settle before later ones lean on them.
  std::optional<Sketch> constrained(const Progress& progress) {
    constexpr size_t kBatch = 12;
    const double pixel = pixel_ * map_.pixel;
    for (size_t done = 0, count = 0; done < ids_.size(); done += count) {
      if (progress && !progress(0.6 + 0.4 * static_cast<double>(done) / static_cast<double>(ids_.size())))
        return {};
      for (count = 1; done + count < ids_.size() && (count < kBatch || continuesOutline(done, count));)
        ++count;
      sketch_ = constrainDrawn(networks_, sketch_, std::span(ids_).subspan(done, count),
                               {pixel, roughnessOf(std::span(pieces_).subspan(done, count)) * pixel});
    }
    return sketch_;
  }

  bool continuesOutline(size_t first, size_t count) const {
    const Shape& next = pieces_[first + count].shape;
    return std::ranges::any_of(std::span(pieces_).subspan(first, count), [&](const Piece& piece) {
      return std::min(distanceTo(piece.shape, startOf(next)), distanceTo(piece.shape, endOf(next))) < 1e-6;
    });
  }

  const Networks& networks_;
  const InkMap& map_;
  double pixel_;  ///< Map pixels in a screen pixel.
  double lineWidth_;
  std::vector<Stroke> strokes_;
  std::vector<Piece> pieces_;
  std::vector<Id> ids_;
  Sketch sketch_;
};

}  // namespace

std::optional<PictureReading> readPicture(const Networks& networks, const Bitmap& picture, Framing framing,
                                          const Progress& progress) {
  const auto [page, slanted] = sheetViewOf(picture, framing == Framing::SheetSetStraight);
  cv::Mat grey;
  cv::cvtColor(page, grey, cv::COLOR_RGB2GRAY);
  PictureReading reading{.page = {grey.cols, grey.rows, {grey.data, grey.data + grey.total()}},
                         .slanted = slanted};
  const InkMap map = inkMapOf(page);
  if (map.lineWidth == 0) return reading;
  if (cv::countNonZero(map.mask) > kMostInk * static_cast<double>(map.mask.total()))
    throw Error("this does not look like a line drawing");
  std::vector<Stroke> strokes = strokesOf(skeletonOf(map.mask), map.lineWidth);
  std::erase_if(strokes, [&](const Stroke& stroke) { return isSpeck(stroke, map); });
  if (strokes.size() > kMostStrokes)
    throw Error(
        std::format("this does not look like a line drawing: it has more than {} lines", kMostStrokes));
  if (strokes.empty()) return reading;
  std::optional sketch = PictureReader(networks, map, strokes).read(progress);
  if (!sketch) return {};
  reading.sketch = std::move(*sketch);
  return reading;
}

}  // namespace inkcad
