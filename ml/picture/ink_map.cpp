#include "ml/picture/ink_map.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "ml/picture/fills.h"

namespace inkcad {
namespace {

constexpr double kLongestSide = 2600;  // Pixels; a pencil line on a whole sheet is still two or three wide.
constexpr double kThinnestLine = 3.5;  // Thinner lines are enlarged, so that their middles can be found.
constexpr double kFaintestInk = 0.07;
constexpr double kSmoothestTable = 0.015;  // Mean darkness.
constexpr int kTiles = 10;

/// Darkness against the paper close by, and how dark the drawing and the clutter are.
struct Contrast {
  explicit Contrast(const cv::Mat& grey) {
    const int side = std::max(grey.cols, grey.rows);
    const int reach = std::max(15, side / 45) | 1;
    cv::Mat smooth = grey.clone();
    if (side > 500) cv::GaussianBlur(grey, smooth, {}, 0.7);
    // Closing takes off all that is thinner than the reach, but keeps the edge of a shadow where it is.
    // A dark band along the picture's edge runs on beyond it, and so is not thin.
    cv::Mat paper;
    cv::copyMakeBorder(smooth, paper, reach, reach, reach, reach, cv::BORDER_REPLICATE);
    cv::morphologyEx(paper, paper, cv::MORPH_CLOSE, cv::Mat::ones(reach, reach, CV_8U));
    paper = paper(cv::Rect({reach, reach}, grey.size()));
    cv::divide(cv::Mat(paper - smooth), cv::max(paper, 60), darkness, 1, CV_32F);
    darkness = cv::max(darkness - cv::mean(darkness, darkness < 0.1)[0], 0);

    // What is far darker than the paper and grainy is the table. Paper in the shade is smooth.
    cv::Mat blank = paper < 0.38 * cv::norm(paper, cv::NORM_INF);
    if (cv::mean(darkness, blank)[0] < kSmoothestTable) blank.setTo(0);
    Fills fills = fillsIn(smooth, paper, reach);
    cv::dilate(blank | fills.filled, blank, cv::Mat::ones(reach, reach, CV_8U));
    darkness.setTo(0, blank);
    darkness.setTo(1, fills.broadLines);
    edges = std::move(fills.edges);

    // Grain and ruling are in every tile, and the drawing only in some.
    std::vector<double> darkest;
    for (int tile = 0; tile < kTiles * kTiles; ++tile) {
      const cv::Range rows(tile / kTiles * grey.rows / kTiles, (tile / kTiles + 1) * grey.rows / kTiles);
      const cv::Range columns(tile % kTiles * grey.cols / kTiles, (tile % kTiles + 1) * grey.cols / kTiles);
      if (!rows.empty() && !columns.empty())
        darkest.push_back(cv::norm(darkness(rows, columns), cv::NORM_INF));
    }
    if (darkest.empty()) return;
    std::ranges::sort(darkest);
    clutter = darkest[darkest.size() / 5];
    if (clutter > 0.75 * darkest.back() && clutter > 0.5) clutter = 0;  // The drawing fills the page.
    const auto drawn =
        std::ranges::upper_bound(darkest, std::max(1.3 * clutter + 0.03, 0.45 * darkest.back()));
    if (drawn != darkest.end()) ink = drawn[(darkest.end() - drawn) / 2];
  }

  cv::Mat darkness;
  std::vector<Stroke> edges;
  double clutter = 0;
  double ink = 0;
};

/// Coloured ruling fades in its own colour's channel, and so may the pen; the clearest wins.
Contrast clearestOf(const cv::Mat& page) {
  cv::Mat grey;
  cv::cvtColor(page, grey, cv::COLOR_RGB2GRAY);
  Contrast plain(grey);
  if (plain.clutter < 0.15 * plain.ink) return plain;
  std::array<cv::Mat, 3> channels;
  cv::split(page, channels.data());
  const Contrast palest(cv::max(cv::max(channels[0], channels[1]), channels[2]));
  return palest.ink * (plain.clutter + 0.02) > plain.ink * (palest.clutter + 0.02) ? palest : plain;
}

/// A line ends where it has faded against its own middle, so a pale pen counts beside a dark one. Faint ink
/// counts where it is part of something darker, and specks do not count at all.
cv::Mat maskOf(const cv::Mat& darkness, double clutter) {
  constexpr double kPalestPen = 0.25;  // Of the usual one, on clean paper.
  constexpr double kFringe = 0.4;
  const double faint = std::max(kFringe * kPalestPen, 1.08 * clutter);
  const double sure = std::min(kPalestPen + 3 * clutter, std::max(0.55, (1 + 2 * clutter) / 3 + 0.08));
  cv::Mat middles;
  cv::dilate(cv::min(darkness, 1), middles, cv::Mat::ones(11, 11, CV_8U));
  cv::Mat labels;
  const int count =
      cv::connectedComponents(darkness > cv::max(middles * (clutter > 0.03 ? 0.3 : kFringe), faint), labels);
  std::vector<std::uint8_t> kept(count);
  const cv::Mat_<int> blobs = labels;
  const cv::Mat_<float> values = darkness;
  for (int y = 0; y < blobs.rows; ++y) {
    for (int x = 0; x < blobs.cols; ++x) {
      if (blobs(y, x) > 0 && values(y, x) > sure) kept[blobs(y, x)] = 255;
    }
  }
  cv::Mat_<std::uint8_t> mask(blobs.size());
  for (int y = 0; y < blobs.rows; ++y) {
    for (int x = 0; x < blobs.cols; ++x) mask(y, x) = kept[blobs(y, x)];
  }
  return mask;
}

/// Twice the area over the length of its edge.
double lineWidthOf(const cv::Mat& mask) {
  std::vector<std::vector<cv::Point>> edges;
  cv::findContours(mask, edges, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  size_t length = 0;
  for (const auto& edge : edges) length += edge.size();
  return length > 0 ? 1.9 * cv::countNonZero(mask) / static_cast<double>(length) : 0;
}

}  // namespace

InkMap inkMapOf(const cv::Mat& page) {
  const double side = std::max(page.cols, page.rows);
  InkMap map{.pixel = std::max(1.0, side / kLongestSide)};
  if (std::min(page.cols, page.rows) < 2 * map.pixel) return map;
  cv::Mat small;
  cv::resize(page, small, {}, 1 / map.pixel, 1 / map.pixel, cv::INTER_AREA);
  const Contrast contrast = clearestOf(small);
  map.edges = contrast.edges;
  if (contrast.ink < kFaintestInk && map.edges.empty()) return map;
  const double ink = contrast.ink < kFaintestInk ? 1 : contrast.ink;
  map.darkness = contrast.darkness / ink;
  const double clutter = contrast.clutter / ink;
  map.mask = maskOf(map.darkness, clutter);
  map.lineWidth = lineWidthOf(map.mask);
  if (map.lineWidth == 0 && !map.edges.empty()) map.lineWidth = kThinnestLine;
  const double enlargement =
      std::min(std::ceil(kThinnestLine / std::max(map.lineWidth, 1.0)), std::floor(kLongestSide / side));
  if (enlargement > 1) {
    cv::resize(map.darkness, map.darkness, {}, enlargement, enlargement, cv::INTER_CUBIC);
    map.mask = maskOf(map.darkness, clutter);
    map.lineWidth = lineWidthOf(map.mask);
    map.pixel /= enlargement;
    for (Stroke& edge : map.edges) edge = scaled(std::move(edge), enlargement);
  }
  return map;
}

}  // namespace inkcad
