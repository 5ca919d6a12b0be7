#include "ml/recognise/votes.h"

#include <numeric>

namespace inkcad {

Votes::Votes(const std::vector<Guess>& guesses) {
  for (const Guess& guess : guesses) votes_.push_back({landmarksOf(guess.shape()), guess.kinds});
}

double Votes::dissent(std::span<const Shape> shapes) const {
  std::vector<double> least(votes_.size(), 1);
  for (const Shape& shape : shapes) {
    const Landmarks landmarks = landmarksOf(shape);
    const double tolerance = 4 + 0.4 * boundsOf(shape).longSide();
    for (size_t i = 0; i < votes_.size(); ++i) {
      const double otherKind = 1 - votes_[i].kinds.at(shape.index());
      least[i] =
          std::min(least[i], landmarkGap(landmarks, votes_[i].landmarks) / tolerance + 0.4 * otherKind);
    }
  }
  return std::reduce(least.begin(), least.end());
}

}  // namespace inkcad
