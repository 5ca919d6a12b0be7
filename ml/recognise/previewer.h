#pragma once

#include "core/ink/drawing.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// Reads one stroke again and again while it grows. What lies well behind the pen is kept and not read
/// again, so a long stroke costs no more than a short one.
class Previewer {
 public:
  /// In millimetres and without constraints. Each call must have the samples of the one before, and more.
  std::vector<Shape> read(const Networks& networks, const PenStroke& stroke);

 private:
  std::vector<Shape> settled_;
  std::ptrdiff_t settledSamples_ = 0;
};

}  // namespace inkcad
