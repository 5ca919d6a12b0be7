#pragma once

#include <QRectF>
#include <algorithm>
#include <cstdint>
#include <vector>

namespace inkcad {

/// One bit for each small square of the screen. What lies off the screen is ignored.
class CellMask {
 public:
  CellMask(QSizeF screen, double cell)
      : cell_(cell),
        columns_(static_cast<int>(std::max(0.0, screen.width()) / cell) + 1),
        rows_(static_cast<int>(std::max(0.0, screen.height()) / cell) + 1),
        words_(static_cast<size_t>(columns_ / kBits + 1) * rows_) {}

  void add(const QRectF& box) {
    anyWord(box, [this](size_t word, std::uint64_t bits) {
      words_[word] |= bits;
      return false;
    });
  }

  bool touches(const QRectF& box) const {
    return anyWord(box, [this](size_t word, std::uint64_t bits) { return (words_[word] & bits) != 0; });
  }

 private:
  static constexpr int kBits = 64;

  template <class Test>
  bool anyWord(const QRectF& box, const Test& test) const {
    const auto cellAt = [this](double place, int count) {
      return static_cast<int>(std::clamp(place / cell_ + 1, 0.0, count + 1.0)) - 1;
    };
    const int left = std::max(0, cellAt(box.left(), columns_));
    const int right = std::min(columns_ - 1, cellAt(box.right(), columns_));
    const int top = std::max(0, cellAt(box.top(), rows_));
    const int bottom = std::min(rows_ - 1, cellAt(box.bottom(), rows_));
    for (int first = left; first <= right; first += kBits - first % kBits) {
      const int count = std::min(right - first + 1, kBits - first % kBits);
      const std::uint64_t bits = ~std::uint64_t{0} >> (kBits - count) << (first % kBits);
      for (int row = top; row <= bottom; ++row) {
        if (test(static_cast<size_t>(first / kBits) * rows_ + row, bits)) return true;
      }
    }
    return false;
  }

  double cell_;
  int columns_;
  int rows_;
  std::vector<std::uint64_t> words_;
};

}  // namespace inkcad
