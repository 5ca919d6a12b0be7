#include "ml/picture/fills.h"

#include <opencv2/geometry/2d.hpp>
#include <opencv2/imgproc.hpp>

namespace inkcad {
namespace {

constexpr double kPalestFill = 0.6;     // Of the brightest paper.
constexpr double kLeastStep = 0.3;      // The same, across its edge. A shadow's edge is softer.
constexpr double kBroadestLine = 0.08;  // Of the size of what it draws.
constexpr double kUnevenness = 1.2;     // Of one marker's breadth.
constexpr int kEdgeWidth = 7;           // Pixels.

/// A contour runs through the outermost pixels' middles, half a pixel inside the edge.
Stroke edgeAlong(const std::vector<cv::Point>& contour) {
  const auto at = [&](size_t i) {
    const cv::Point p = contour[i % contour.size()];
    return Vec2{p.x + 0.5, -p.y - 0.5};
  };
  Stroke edge;
  for (size_t i = 0; i <= contour.size(); ++i)
    edge.push_back({(at(i) + at(i + 1) + at(i + 2)) / 3 - leftOf(unit(at(i + 2) - at(i))) / 2});
  return edge;
}

struct Patch {
  cv::Rect box;
  cv::Mat own;  ///< Within the box.
  std::vector<std::vector<cv::Point>> contours;
  double breadth = 0;

  /// A bar is as narrow, but fills what it spans.
  bool isLine() const {
    cv::Mat pixels;
    cv::findNonZero(own, pixels);
    std::vector<cv::Point> hull;
    cv::convexHull(pixels, hull);
    return breadth < kBroadestLine * std::max(box.width, box.height) &&
           static_cast<double>(pixels.total()) < cv::contourArea(hull) / 2;
  }
};

std::vector<Patch> patchesIn(const cv::Mat& grey, const cv::Mat& paper, int reach) {
  // The paper shows which shapes are broad, but has lost their tips and bends. This takes off only fine
  // lines.
  const int fine = reach / 3 | 1;
  cv::Mat shapes;
  cv::morphologyEx(grey, shapes, cv::MORPH_CLOSE, cv::Mat::ones(fine, fine, CV_8U));
  const double white = cv::norm(paper, cv::NORM_INF);
  cv::Mat labels;
  cv::Mat_<int> boxes;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(shapes < kPalestFill * white, labels, boxes, centres);
  std::vector<Patch> patches;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(boxes(label, 0) - 1, boxes(label, 1) - 1, boxes(label, 2) + 2, boxes(label, 3) + 2);
    if ((box & cv::Rect({}, paper.size())) != box) continue;
    Patch patch{box, labels(box) == label};
    if (cv::countNonZero(patch.own & (paper(box) < kPalestFill * white)) == 0) continue;
    cv::Mat rim;
    cv::Mat steps;
    cv::morphologyEx(patch.own, rim, cv::MORPH_GRADIENT, {});
    cv::morphologyEx(shapes(box), steps, cv::MORPH_GRADIENT, cv::Mat::ones(kEdgeWidth, kEdgeWidth, CV_8U));
    if (cv::mean(steps, rim)[0] < kLeastStep * white) continue;
    cv::Mat depths;
    cv::distanceTransform(patch.own, depths, cv::DIST_L2, cv::DIST_MASK_5);
    patch.breadth = 2 * cv::norm(depths, cv::NORM_INF);
    cv::findContours(patch.own, patch.contours, cv::RETR_LIST, cv::CHAIN_APPROX_NONE, box.tl());
    patches.push_back(std::move(patch));
  }
  return patches;
}

}  // namespace

Fills fillsIn(const cv::Mat& grey, const cv::Mat& paper, int reach) {
  Fills fills{.filled = cv::Mat::zeros(paper.size(), CV_8U),
              .broadLines = cv::Mat::zeros(paper.size(), CV_8U)};
  const std::vector<Patch> patches = patchesIn(grey, paper, reach);
  // A small ring is a washer, unless the marker that could have drawn it shows elsewhere.
  double marker = 0;
  for (const Patch& patch : patches) marker = std::max(marker, patch.isLine() ? patch.breadth : 0);
  for (const Patch& patch : patches) {
    const bool line = patch.breadth <= kUnevenness * marker;
    (line ? fills.broadLines : fills.filled)(patch.box).setTo(255, patch.own);
    if (!line) std::ranges::transform(patch.contours, std::back_inserter(fills.edges), edgeAlong);
  }
  return fills;
}

}  // namespace inkcad
