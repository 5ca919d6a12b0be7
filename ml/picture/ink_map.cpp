#include "ml/picture/ink_map.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

namespace inkcad {
namespace {

constexpr double kLongestSide = 2600;  // Pixels; a pencil line on a whole sheet is still two or three wide.
constexpr double kThinnestLine = 3.5;  // Thinner lines are enlarged, so that their middles can be found.
constexpr double kFaintestInk = 0.07;
constexpr int kTiles = 10;

/// Darkness against the paper close by, and how dark the drawing and the clutter are.
struct Contrast {
  explicit Contrast(const cv::Mat& grey) {
    const int side = std::max(grey.cols, grey.rows);
    const int reach = std::max(15, side / 45) | 1;
    cv::Mat smooth = grey.clone();
    if (side > 500) cv::GaussianBlur(grey, smooth, {}, 0.7);
    // Closing takes off all that is thinner than the reach, but keeps the edge of a shadow where it is.
    cv::Mat paper;
    cv::morphologyEx(smooth, paper, cv::MORPH_CLOSE, cv::Mat::ones(reach, reach, CV_8U));
    cv::divide(cv::Mat(paper - smooth), cv::max(paper, 60), darkness, 1, CV_32F);
    darkness = cv::max(darkness - cv::mean(darkness, darkness < 0.1)[0], 0);

    // What is far darker than the paper is the table, and its grain is no drawing.
    cv::Mat table = paper < 0.38 * cv::norm(paper, cv::NORM_INF);
    cv::dilate(table, table, cv::Mat::ones(reach, reach, CV_8U));
    darkness.setTo(0, table);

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

/// Faint ink counts where it is part of something darker, and specks do not count at all.
cv::Mat maskOf(const cv::Mat& darkness, double faint, double sure) {
  cv::Mat labels;
  const int count = cv::connectedComponents(darkness > faint, labels);
  std::vector<std::uint8_t> kept(count);
  const cv::Mat_<int> blobs = labels;
  const cv::Mat_<float> values = darkness;
  for (int y = 0; y < blobs.rows; ++y) {
    for (int x = 0; x < blobs.cols; ++x) {
      if (values(y, x) > sure) kept[blobs(y, x)] = 255;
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
  if (contrast.ink < kFaintestInk) return map;
  map.darkness = contrast.darkness / contrast.ink;
  const double clutter = contrast.clutter / contrast.ink;
  const double faint = std::max(clutter > 0.03 ? 0.3 : 0.4, 1.08 * clutter);
  const double sure = std::max(0.55, (1 + 2 * clutter) / 3 + 0.08);
  map.mask = maskOf(map.darkness, faint, sure);
  map.lineWidth = lineWidthOf(map.mask);
  const double enlargement =
      std::min(std::ceil(kThinnestLine / std::max(map.lineWidth, 1.0)), std::floor(kLongestSide / side));
  if (enlargement > 1) {
    cv::resize(map.darkness, map.darkness, {}, enlargement, enlargement, cv::INTER_CUBIC);
    map.mask = maskOf(map.darkness, faint, sure);
    map.lineWidth = lineWidthOf(map.mask);
    map.pixel /= enlargement;
  }
  return map;
}

}  // namespace inkcad
