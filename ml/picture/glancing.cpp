#include "ml/picture/glancing.h"

#include <opencv2/imgproc.hpp>

#include "core/geometry/curves.h"
#include "core/ink/fit.h"
#include "ml/recognise/glance.h"
#include "ml/recognise/reader.h"

namespace inkcad {
namespace {

// Lengths are raster pixels.
constexpr double kWidestLine = 2.7;  // The network has seen none wider.
constexpr double kOwnInk = 3;
constexpr double kShortestLost = 14;

Raster rasterOf(const InkMap& map, const std::vector<Stroke>& strokes, double pixel, const Window& window) {
  constexpr double kFringe = 0.07;
  const double step = window.pixel() * pixel;
  Raster raster = rasterise(strokes, window, {Channel::Ink});
  // Only in a coarse picture does the darkness show more than was traced; a marker's would pass for two
  // lines.
  if (map.pixel >= 1 || map.lineWidth > kWidestLine * step || !map.edges.empty()) return raster;

  // The traced middles say which ink belongs here; the map shows it as it is.
  cv::Mat_<float> own;
  cv::extractChannel(cv::Mat(raster.values, false).reshape(kChannelCount, kRasterSize), own, 0);
  cv::dilate(own, own, cv::Mat::ones(5, 5, CV_8U));
  const int fineness = static_cast<int>(std::ceil(step));
  const Vec2 corner = window.toScreen(Vec2{0.5, 0.5} / fineness) * pixel;
  const cv::Matx23d toMap(step / fineness, 0, corner.x - 0.5, 0, -step / fineness, -corner.y - 0.5);
  cv::Mat_<float> seen;
  cv::warpAffine(map.darkness, seen, toMap, cv::Size(kRasterSize, kRasterSize) * fineness,
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
  cv::resize(seen, seen, {kRasterSize, kRasterSize}, 0, 0, cv::INTER_AREA);
  const double gain = std::max(1.0, 1.7 * step / map.lineWidth) * 1.15;
  for (int y = 0; y < kRasterSize; ++y) {
    for (int x = 0; x < kRasterSize; ++x) {
      raster.values[Raster::offsetOf(x, y)] =
          own(y, x) > 0 ? static_cast<float>(std::clamp(gain * (seen(y, x) - kFringe), 0.0, 1.0)) : 0;
    }
  }
  return raster;
}

/// The network says what is there and about where; the ink along it says exactly where.
void fitToInk(Piece& piece, double reach) {
  const std::vector<Vec2> points = pointsOf(piece.ink);
  const Shape& guess = piece.shape;
  if (points.size() < 6 || isSpline(guess)) return;
  Shape fit = fitShape(kindOf(guess), points);
  if (kindOf(fit) != kindOf(guess)) return;
  if (hasEnds(fit)) {
    // Ink that a neighbour has taken at a corner does not make it shorter.
    if (dot(endOf(fit) - startOf(fit), endOf(guess) - startOf(guess)) < 0) fit = reversed(fit);
    const auto further = [&](Vec2 own, Vec2 guessed) {
      const Vec2 on = projectOnCarrier(fit, guessed);
      return distanceTo(fit, on) > 1e-6 * reach ? on : own;
    };
    fit = respanned(fit, further(startOf(fit), startOf(guess)), further(endOf(fit), endOf(guess)));
  }
  if (!isDegenerate(fit) && shapeGap(fit, guess) < 2 * reach + 0.1 * boundsOf(guess).longSide())
    piece.shape = fit;
}

/// Gives each sample to the piece that it runs along. Returns the stretches that are near none.
std::vector<Stroke> shareOut(const Stroke& samples, std::vector<Piece>& pieces, double reach) {
  std::vector<Stroke> lost(1);
  for (size_t i = 0; i < samples.size(); ++i) {
    const Vec2 p = samples[i].at;
    const Vec2 way =
        unit(samples[std::min(i + 2, samples.size() - 1)].at - samples[i - std::min<size_t>(i, 2)].at);
    const auto gap = [&](const Piece& piece) {
      const double askew = std::abs(cross(way, tangentAt(piece.shape, nearestParameter(piece.shape, p))));
      return distanceTo(piece.shape, p) + (askew > 0.5 && kindOf(piece.shape) != Kind::Point ? reach : 0);
    };
    const auto nearest = std::ranges::min_element(pieces, {}, gap);
    if (nearest != pieces.end() && gap(*nearest) < reach) nearest->ink.front().push_back(samples[i]);
    if (std::ranges::none_of(pieces,
                             [&](const Piece& piece) { return distanceTo(piece.shape, p) < 1.3 * reach; })) {
      lost.back().push_back(samples[i]);
    } else if (!lost.back().empty()) {
      lost.emplace_back();
    }
  }
  return lost;
}

}  // namespace

std::vector<Piece> readAsImage(const Networks& networks, const InkMap& map,
                               const std::vector<Stroke>& strokes, double pixel) {
  const Window window(boundsOf(strokes));
  const double reach = kOwnInk * window.pixel();
  std::vector<Piece> pieces;
  for (const auto& [seen, presence] : glanceAt(networks, rasterOf(map, strokes, pixel, window))) {
    if (presence < 0.5) break;
    pieces.push_back(
        {mapped(seen.shape, [&](Vec2 p) { return window.toScreen(p); }), seen.construction, {{}}});
  }
  std::vector<Stroke> lost;
  for (int round = 0; round < 2; ++round) {
    lost.clear();
    for (Piece& piece : pieces) piece.ink = {{}};
    for (const Stroke& stroke : strokes)
      std::ranges::move(shareOut(resampled(stroke, window.pixel() / 2), pieces, reach),
                        std::back_inserter(lost));
    for (Piece& piece : pieces) fitToInk(piece, reach);
  }
  // What the views did not agree on must not go missing from a part.
  for (const Stroke& stroke : lost) {
    if (lengthOf(stroke) > kShortestLost * window.pixel())
      std::ranges::move(readStroke(networks, stroke), std::back_inserter(pieces));
  }
  return pieces;
}

}  // namespace inkcad
