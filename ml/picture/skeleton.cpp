#include "ml/picture/skeleton.h"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <utility>

namespace inkcad {
namespace {

/// The inked pixels of an image with a clear border, by their offset in it.
class Pixels {
 public:
  explicit Pixels(const cv::Mat& mask) {
    cv::copyMakeBorder(cv::min(mask, 1), image_, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    const int w = image_.cols;
    around_ = {-w, 1 - w, 1, w + 1, w, w - 1, -1, -w - 1};  // Clockwise from above.
    for (int i = 0; i < image_.rows * w; ++i) {
      if (has(i)) inked_.push_back(i);
    }
  }

  const std::vector<int>& inked() const { return inked_; }
  Vec2 placeOf(int pixel) const {
    return {pixel % image_.cols - 0.5, std::floor(1.0 * pixel / image_.cols) - 0.5};
  }

  /// Peels the ink from alternate sides until only its middle is left (Guo and Hall).
  void thin() {
    for (int pass = 0, idle = 0; idle < 2; ++pass) {
      const auto peeled =
          std::ranges::stable_partition(inked_, [&](int pixel) { return !canGo(pixel, pass % 2 == 1); });
      idle = peeled.empty() ? idle + 1 : 0;
      for (const int pixel : peeled) image_.data[pixel] = 0;
      inked_.erase(peeled.begin(), peeled.end());
    }
  }

  /// A diagonal neighbour counts only if there is no way round by a side, or every step would be a fork.
  std::vector<int> neighboursOf(int pixel) const {
    std::vector<int> found;
    for (size_t k = 0; k < 8; ++k) {
      const bool shortCut = k % 2 == 1 && (has(pixel + around_[k - 1]) || has(pixel + around_[(k + 1) % 8]));
      if (has(pixel + around_[k]) && !shortCut) found.push_back(pixel + around_[k]);
    }
    return found;
  }

 private:
  bool has(int pixel) const { return image_.data[pixel] != 0; }

  bool canGo(int pixel, bool otherSide) const {
    const auto p = [&](size_t k) { return image_.data[pixel + around_[(k + (otherSide ? 4 : 0)) % 8]]; };
    int crossings = 0;
    int before = 0;
    int after = 0;
    for (size_t k = 0; k < 8; k += 2) {
      crossings += (1 - p(k)) & (p(k + 1) | p(k + 2));
      before += p(k + 7) | p(k);
      after += p(k) | p(k + 1);
    }
    const int neighbours = std::min(before, after);
    return crossings == 1 && neighbours >= 2 && neighbours <= 3 && ((p(4) | p(5) | (1 - p(7))) & p(6)) == 0;
  }

  cv::Mat image_;
  std::array<int, 8> around_{};
  std::vector<int> inked_;
};

}  // namespace

std::vector<Branch> skeletonOf(const cv::Mat& mask) {
  Pixels pixels(mask);
  pixels.thin();
  std::vector<bool> walked(static_cast<size_t>(mask.cols + 2) * (mask.rows + 2));
  std::vector<Branch> branches;
  const auto forkAt = [&](int pixel) {
    return pixels.neighboursOf(pixel).size() > 2 ? pixel : Branch::kNone;
  };
  const auto follow = [&](int first, int second) {
    Branch branch{{pixels.placeOf(first)}, forkAt(first)};
    for (int previous = first, at = second;;) {
      branch.points.push_back(pixels.placeOf(at));
      const std::vector<int> next = pixels.neighboursOf(at);
      if (next.size() != 2 || at == first) {
        branch.to = forkAt(at);
        break;
      }
      walked[at] = true;
      previous = std::exchange(at, next[next[0] == previous ? 1 : 0]);
    }
    branches.push_back(std::move(branch));
  };
  for (const int pixel : pixels.inked()) {
    const std::vector<int> next = pixels.neighboursOf(pixel);
    if (next.size() == 2) continue;
    if (next.empty()) branches.push_back({{pixels.placeOf(pixel)}});
    walked[pixel] = true;
    for (const int neighbour : next) {
      if (!walked[neighbour]) follow(pixel, neighbour);
    }
  }
  for (const int pixel : pixels.inked()) {
    if (!walked[pixel]) follow(pixel, pixels.neighboursOf(pixel).front());
  }
  return branches;
}

}  // namespace inkcad
