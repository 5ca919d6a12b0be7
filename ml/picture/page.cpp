#include "ml/picture/page.h"

#include <array>
#include <opencv2/geometry/2d.hpp>
#include <opencv2/imgproc.hpp>
#include <optional>

namespace inkcad {
namespace {

using Corners = std::array<cv::Point2f, 4>;  // Clockwise from the top left.

constexpr double kSearchSide = 600;  // Pixels.
constexpr double kLeastContrast = 30;

/// What is transparent becomes whichever of black and white the rest is less like.
cv::Mat opaque(const Bitmap& picture) {
  const cv::Mat rgba = cv::Mat(picture.values, false).reshape(4, picture.height);
  cv::Mat colours;
  cv::Mat opacity;
  cv::cvtColor(rgba, colours, cv::COLOR_RGBA2RGB);
  cv::extractChannel(rgba, opacity, 3);
  const double covered = cv::mean(opacity)[0] / 255;
  if (covered == 1) return colours;
  const bool lightInk = covered < 0.3 && cv::mean(colours, opacity > 127)[1] > 170;
  cv::Mat weights;
  opacity.convertTo(weights, CV_32F, 1.0 / 255);
  cv::blendLinear(colours, cv::Mat(colours.size(), CV_8UC3, cv::Scalar::all(lightInk ? 0 : 255)), weights,
                  1 - weights, colours);
  return colours;
}

/// The sides are fitted away from the corners, which may be dog-eared or rounded by the search.
Corners refined(const std::vector<cv::Point>& rough, const std::vector<cv::Point>& outline) {
  std::array<cv::Vec3d, 4> sides;
  for (size_t i = 0; i < 4; ++i) {
    const cv::Point2d from = rough[i];
    const cv::Point2d along = cv::Point2d(rough[(i + 1) % 4]) - from;
    std::vector<cv::Point> near{rough[i], rough[(i + 1) % 4]};
    std::ranges::copy_if(outline, std::back_inserter(near), [&](cv::Point2d p) {
      const double squared = along.dot(along);
      return std::abs((p - from).dot(along) / squared - 0.5) < 0.42 &&
             std::abs((p - from).cross(along)) < 0.03 * squared;
    });
    cv::Vec4f line;
    cv::fitLine(near, line, cv::DIST_HUBER, 0, 0.01, 0.01);
    sides[i] = cv::Vec3d(line[2], line[3], 1).cross({line[2] + line[0], line[3] + line[1], 1});
  }
  Corners corners;
  for (size_t i = 0; i < 4; ++i) {
    const cv::Vec3d meeting = sides[(i + 3) % 4].cross(sides[i]);
    corners[i] = cv::Point2d(meeting[0] / meeting[2], meeting[1] / meeting[2]);
  }
  if ((corners[1] - corners[0]).cross(corners[2] - corners[1]) < 0) std::ranges::reverse(corners);
  std::ranges::rotate(corners,
                      std::ranges::min_element(corners, {}, [](cv::Point2f p) { return p.x + p.y; }));
  return corners;
}

std::optional<Corners> sheetIn(const cv::Mat& whole) {
  const double shrink = std::min(1.0, kSearchSide / std::max(whole.cols, whole.rows));
  if (shrink * std::min(whole.cols, whole.rows) < 32) return {};
  cv::Mat grey;
  cv::resize(whole, grey, {}, shrink, shrink, cv::INTER_AREA);
  cv::morphologyEx(grey, grey, cv::MORPH_CLOSE, cv::Mat::ones(9, 9, CV_8U));  // Takes the drawing off.
  cv::Mat light;
  const double split = cv::threshold(grey, light, 0, 255, cv::THRESH_OTSU);
  // A shadow across the sheet may be the larger step in brightness, so darker splits are tried too.
  for (const double share : {1.0, 0.8, 0.6}) {
    light = grey > share * split;
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(light, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
    if (outlines.empty() || cv::mean(grey, light)[0] - cv::mean(grey, ~light)[0] < kLeastContrast) continue;
    const auto& outline =
        *std::ranges::max_element(outlines, {}, [](const auto& points) { return cv::contourArea(points); });
    std::vector<cv::Point> quad;
    cv::convexHull(outline, quad);
    cv::approxPolyDP(std::vector(quad), quad, 0.02 * cv::arcLength(quad, true), true);
    const auto isInside = [&](cv::Point p) {
      return cv::Rect(1, 1, grey.cols - 2, grey.rows - 2).contains(p);
    };
    if (quad.size() != 4 || !std::ranges::all_of(quad, isInside) ||
        cv::contourArea(quad) < 0.15 * static_cast<double>(grey.total()) ||
        std::abs(cv::contourArea(outline) / cv::contourArea(quad) - 1) > 0.08)
      continue;
    Corners corners = refined(quad, outline);
    for (cv::Point2f& corner : corners) corner = (corner + cv::Point2f(0.5, 0.5)) / shrink;
    return corners;
  }
  return {};
}

/// Width over height. The sheet's corners are square, which gives the lens where it is slanted both
/// ways; otherwise a phone's main camera is assumed.
double aspectOf(const Corners& corners, cv::Size size) {
  const auto ray = [&](size_t i) {
    return cv::Vec3d(corners[i].x - size.width / 2.0, corners[i].y - size.height / 2.0, 1);
  };
  const auto sideTo = [&](size_t near, size_t other) {
    return ray(near) * (ray(0).cross(ray(2)).dot(ray(other)) / ray(near).cross(ray(2)).dot(ray(other))) -
           ray(0);
  };
  const cv::Vec3d across = sideTo(1, 3);
  const cv::Vec3d down = sideTo(3, 1);
  const double usual = 0.62 * std::hypot(size.width, size.height);
  const double found =
      std::sqrt(std::max(0.0, -(across[0] * down[0] + across[1] * down[1]) / (across[2] * down[2])));
  const bool telling =
      std::min(std::abs(across[2]), std::abs(down[2])) > 0.04 && found > 0.5 * usual && found < 4 * usual;
  const double focal = telling ? found : usual;
  return std::hypot(across[0], across[1], focal * across[2]) / std::hypot(down[0], down[1], focal * down[2]);
}

/// The rectangle that the corners are, if they miss one by no more than cut paper and the search do.
std::optional<Corners> squared(const Corners& corners) {
  constexpr double kMostMiss = 0.006;  // Of the diagonal.
  const cv::Point2f across = (corners[1] - corners[0] + corners[2] - corners[3]) / 4;
  const cv::Point2f side = (corners[3] - corners[0] + corners[2] - corners[1]) / 4;
  const cv::Point2f down = side - across * (side.dot(across) / across.dot(across));
  const cv::Point2f middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
  const Corners exact{middle - across - down, middle + across - down, middle + across + down,
                      middle - across + down};
  const bool close = cv::norm(exact, corners, cv::NORM_INF) < kMostMiss * cv::norm(exact[2] - exact[0]);
  return close ? std::optional(exact) : std::nullopt;
}

cv::Mat seenFromAbove(const cv::Mat& colours, const Corners& corners, double aspect) {
  constexpr double kEdge = 0.012;  // Left off, with its shadow and any of the table.
  const double area = cv::contourArea(corners);
  const cv::Size2d sheet(std::sqrt(area * aspect), std::sqrt(area / aspect));
  const auto at = [&](double x, double y) {
    return cv::Point2f(cv::Point2d((x - kEdge) * sheet.width, (y - kEdge) * sheet.height));
  };
  const Corners square{at(0, 0), at(1, 0), at(1, 1), at(0, 1)};
  cv::Mat page;
  cv::warpPerspective(colours, page, cv::getPerspectiveTransform(corners.data(), square.data()),
                      sheet * (1 - 2 * kEdge), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return page;
}

/// Chalk on a board is a little light on much dark; a sheet on a dark table is more than a little.
bool isLightOnDark(const cv::Mat& grey) {
  const double usual = cv::mean(grey)[0];
  const int lighter = cv::countNonZero(grey > usual + 2 * kLeastContrast);
  return usual < 128 && lighter < 0.12 * static_cast<double>(grey.total()) &&
         lighter > 3 * cv::countNonZero(grey < 0.5 * usual - kLeastContrast / 3);
}

}  // namespace

SheetView sheetViewOf(const Bitmap& picture, bool straighten) {
  cv::Mat colours = opaque(picture);
  cv::Mat grey;
  cv::cvtColor(colours, grey, cv::COLOR_RGB2GRAY);
  if (isLightOnDark(grey)) return {~colours};
  const std::optional sheet = sheetIn(grey);
  if (!sheet) return {colours};
  const std::optional rectangle = squared(*sheet);
  if (!straighten) return {colours, !rectangle};
  const Corners& corners = rectangle ? *rectangle : *sheet;
  const double aspect = rectangle ? cv::norm(corners[1] - corners[0]) / cv::norm(corners[3] - corners[0])
                                  : std::clamp(aspectOf(corners, colours.size()), 0.1, 10.0);
  return {seenFromAbove(colours, corners, aspect), !rectangle};
}

}  // namespace inkcad
