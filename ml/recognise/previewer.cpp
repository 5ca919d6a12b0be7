#include "ml/recognise/previewer.h"

#include "core/geometry/curves.h"
#include "ml/recognise/reader.h"

namespace inkcad {

std::vector<Shape> Previewer::read(const Networks& networks, const PenStroke& stroke) {
  constexpr size_t kMostOpen = 8;
  constexpr size_t kLeftOpen = 3;
  if (std::ssize(stroke.samples) <= settledSamples_) return settled_;
  const Stroke tail =
      scaled({stroke.samples.begin() + settledSamples_, stroke.samples.end()}, 1 / stroke.pixel);
  std::vector<Piece> pieces = readStroke(networks, tail);
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.ink.back().front().timeMs; });
  std::vector<Shape> shapes = settled_;
  for (const Piece& piece : pieces) shapes.push_back(scaled(piece.shape, stroke.pixel));
  if (pieces.size() > kMostOpen) {
    const InkSample cut = pieces[pieces.size() - kLeftOpen].ink.back().front();
    // The time tells apart two passes of the pen through one place.
    const auto gap = [&](const InkSample& sample) {
      return distance(sample.at, cut.at) + 0.1 * std::abs(sample.timeMs - cut.timeMs);
    };
    settledSamples_ += std::ranges::min_element(tail, {}, gap) - tail.begin();
    settled_.assign(shapes.begin(), shapes.end() - kLeftOpen);
  }
  return shapes;
}

}  // namespace inkcad
