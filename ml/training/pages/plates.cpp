#include "ml/training/pages/plates.h"

#include <utility>

namespace inkcad::pages {

Plates::Plates(std::span<std::uint8_t> values, int width, int height, const Pose& pose)
    : values_(values), width_(width), height_(height), pose_(pose) {}

Vec2 Plates::seen(Vec2 onPage) const {
  Vec2 p = onPage - size() / 2;
  p += {pose_.curl.x * p.y * p.y, pose_.curl.y * p.x * p.x};
  p = pose_.across * p.x + leftOf(pose_.across) * p.y;
  return p / std::max(0.3, 1 + dot(pose_.slant, p)) + size() / 2;
}

std::uint8_t* Plates::rowOf(Plate plate, int y) const {
  return &values_[(static_cast<size_t>(plate) * height_ + y) * width_];
}

void Plates::drawStep(Plate plate, Vec2 from, Vec2 to, const Dab& dab, double softness) {
  // A line thinner than a pixel is a paler one.
  const double reach = (std::max(dab.width, 1.0) + softness) / 2;
  const auto peak = static_cast<float>(255 * std::clamp(dab.strength, 0.0, 1.0) * std::min(dab.width, 1.0));
  const auto pixelAt = [](double place, int count) {
    return static_cast<int>(std::clamp(place + 0.5, 0.0, 1.0 * count));
  };
  const int left = pixelAt(std::min(from.x, to.x) - reach, width_);
  const int right = pixelAt(std::max(from.x, to.x) + reach, width_);
  const int bottom = pixelAt(std::max(from.y, to.y) + reach, height_);
  const Vec<float> step{static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y)};
  const Vec<float> share = step / (dot(step, step) + 1e-6F);
  const auto edge = static_cast<float>(reach);
  const auto slope = static_cast<float>(peak / softness);
  for (int y = pixelAt(std::min(from.y, to.y) - reach, height_); y < bottom; ++y) {
    std::uint8_t* row = rowOf(plate, y);
    Vec<float> p{static_cast<float>(left + 0.5 - from.x), static_cast<float>(y + 0.5 - from.y)};
    for (int x = left; x < right; ++x, ++p.x) {
      const float away = norm(p - step * std::clamp(dot(p, share), 0.0F, 1.0F));
      row[x] = std::max(row[x], static_cast<std::uint8_t>(std::clamp((edge - away) * slope, 0.0F, peak)));
    }
  }
}

void Plates::draw(Plate plate, std::span<const Dab> line, double softness) {
  if (line.empty()) return;
  Vec2 from = seen(line.front().at);
  for (const Dab& dab : line) {
    const Vec2 to = seen(dab.at);
    drawStep(plate, from, to, dab, softness);
    from = to;
  }
}

void Plates::draw(Plate plate, const Path& path, double width, double strength, double softness) {
  std::vector<Dab> line;
  for (const Vec2 p : inShortSteps(path)) line.push_back({p, width, strength});
  draw(plate, line, softness);
}

void Plates::fill(Plate plate, const Paths& edges, double strength) {
  constexpr int kSubrows = 3;
  Paths inView;
  for (const Path& edge : edges) inView.push_back(inShortSteps(edge));
  inView = mapped(std::move(inView), [&](Vec2 p) { return seen(p); });
  const auto crossings = crossingsByRow(inView, 0.5 / kSubrows, 1.0 / kSubrows, height_ * kSubrows);
  std::vector<double> change(width_ + 2);  // Of the cover, from each pixel to the next.
  for (int y = 0; y < height_; ++y) {
    int first = width_;
    int last = -1;
    for (const std::vector<double>& row :
         std::span(crossings).subspan(static_cast<size_t>(y) * kSubrows, kSubrows)) {
      for (size_t i = 0; i < row.size() / 2 * 2; ++i) {
        const double x = std::clamp(row[i], 0.0, 1.0 * width_);
        const int pixel = static_cast<int>(x);
        const double step = (i % 2 == 0 ? 255 : -255) * strength / kSubrows;
        change[pixel] += step * (pixel + 1 - x);
        change[pixel + 1] += step * (x - pixel);
        first = std::min(first, pixel);
        last = std::max(last, pixel + 1);
      }
    }
    std::uint8_t* row = rowOf(plate, y);
    double cover = 0;
    for (int x = first; x <= last; ++x) {
      cover += std::exchange(change[x], 0);
      if (x < width_) row[x] = std::max(row[x], static_cast<std::uint8_t>(cover + 0.25));
    }
  }
}

}  // namespace inkcad::pages
