#include "ml/picture/figure_reader.h"

#include <ranges>

#include "core/geometry/curves.h"
#include "core/ink/fit.h"
#include "ml/picture/glancing.h"
#include "ml/picture/grouping.h"
#include "ml/recognise/constrainer.h"
#include "ml/recognise/continuation.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

constexpr size_t kRichestImage = 22;  // Primitives.
constexpr double kUsualSize = 600;    // Screen pixels, in which the recogniser judges a hand.

// Line widths.
constexpr double kWidestImage = 110;
constexpr double kTouching = 3;
constexpr double kSmallestRing = 8;
constexpr double kCornerRounding = 3.2;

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

/// Tracing finds a ring at its top left, mostly in a corner, where the reader would take the pen's rounding
/// for two hooks and leave the corner open.
void startRingWhereStraight(Stroke& ring, double lineWidth) {
  if (distance(ring.front().at, ring.back().at) > lineWidth || lengthOf(ring) < kSmallestRing * lineWidth)
    return;
  ring.pop_back();
  const size_t count = ring.size();
  const size_t reach = count / 16;
  const auto chord = [&](size_t i) {
    return distance(ring[(i + count - reach) % count].at, ring[(i + reach) % count].at);
  };
  const size_t start = std::ranges::max(std::views::iota(size_t{0}, count), {}, chord);
  std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(start));
  ring.push_back(ring.front());
}

/// Lines that are clear of each other are read as the strokes that they were, each at its own scale.
/// Where they are tangled, and the picture is too coarse to show more, they are read as an image.
class FigureReader {
 public:
  FigureReader(const Networks& networks, const InkMap& map, const std::vector<Stroke>& traced)
      : networks_(networks),
        map_(map),
        pixel_(screenPixelOf(traced, map.lineWidth)),
        lineWidth_(map.lineWidth / pixel_) {
    for (const Stroke& stroke : traced) strokes_.push_back(scaled(stroke, 1 / pixel_));
  }

  std::optional<Sketch> read(const Progress& progress) {
    const auto goOn = [&](double from, double share, size_t done, size_t all) {
      return progress(from + share * static_cast<double>(done) / static_cast<double>(all));
    };
    if (!progress(0)) return {};
    const bool coarse = map_.pixel < 1;
    if (coarse && tryAsImage(strokes_)) return constrainSketch(networks_, sketch_);
    std::vector<Stroke> clear;
    const std::vector<std::vector<Stroke>> clusters = clustersOf(strokes_, kTouching * lineWidth_);
    for (size_t i = 0; i < clusters.size(); ++i) {
      if (!goOn(0, 0.2, i, clusters.size())) return {};
      if ((coarse && clusters.size() == 1) || clusters[i].size() < 3 || !tryAsImage(clusters[i]))
        std::ranges::copy(clusters[i], std::back_inserter(clear));
    }
    std::vector<GroupMember> group;
    clear = inDrawingOrder(std::move(clear), kLongestDash);
    for (size_t i = 0; i < clear.size(); ++i) {
      if (!goOn(0.2, 0.4, i, clear.size())) return {};
      // In a coarse picture a side wobbles so much that a seam in it reads as a bend.
      if (!coarse) startRingWhereStraight(clear[i], lineWidth_);
      std::vector<Piece> pieces = readStroke(networks_, clear[i]);
      dropArtefacts(pieces, lineWidth_);
      addToGroup(networks_, std::move(pieces), group);
    }
    for (const GroupMember& member : group) add(*member.piece);
    return constrained(progress);
  }

 private:
  bool tryAsImage(const std::vector<Stroke>& strokes) {
    if (!fitsOneImage(strokes, lineWidth_)) return false;
    const std::vector<Piece> pieces = readAsImage(networks_, map_, strokes, pixel_);
    // An image shows that there is a free curve, but only the traced line shows its course.
    if (pieces.size() > kRichestImage || std::ranges::any_of(pieces, isSpline, &Piece::shape)) return false;
    for (const Piece& piece : pieces) add(piece);
    return true;
  }

  void add(const Piece& piece) {
    const Shape shape = counterClockwise(scaled(piece.shape, pixel_));
    if (isDegenerate(shape)) return;
    ids_.push_back(sketch_.add(Primitive{shape, piece.construction}));
    pieces_.push_back(piece);
  }

  /// A few at a time, so that early ones settle before later ones lean on them.
  std::optional<Sketch> constrained(const Progress& progress) {
    constexpr size_t kBatch = 12;
    for (size_t done = 0, count = 0; done < ids_.size(); done += count) {
      if (!progress(0.6 + 0.4 * static_cast<double>(done) / static_cast<double>(ids_.size()))) return {};
      for (count = 1; done + count < ids_.size() && (count < kBatch || continuesOutline(done, count));)
        ++count;
      sketch_ = constrainDrawn(networks_, sketch_, std::span(ids_).subspan(done, count),
                               {pixel_, roughnessOf(std::span(pieces_).subspan(done, count)) * pixel_});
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

double screenPixelOf(const std::vector<Stroke>& strokes, double lineWidth) {
  return std::clamp(boundsOf(strokes).longSide() / kUsualSize, lineWidth / 8, lineWidth / 2);
}

bool fitsOneImage(const std::vector<Stroke>& strokes, double lineWidth) {
  return boundsOf(strokes).longSide() <= kWidestImage * lineWidth;
}

std::optional<Sketch> readFigure(const Networks& networks, const InkMap& map,
                                 const std::vector<Stroke>& strokes, const Progress& progress) {
  return FigureReader(networks, map, strokes).read(progress);
}

}  // namespace inkcad
