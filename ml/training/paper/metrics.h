#pragma once

#include "ml/training/paper/model.h"

namespace inkcad {

/// A share, counted up over many sketches.
struct Share {
  double right = 0;
  double all = 0;

  void count(bool isRight) {
    right += isRight ? 1 : 0;
    ++all;
  }
  double percent() const { return all > 0 ? 100 * right / all : 0; }
};

// As in the paper, each true item is paired with one of the most confident predictions, and extras cost
// nothing. Precision is over the predictions that are likelier than not.

struct PrimitiveMetrics {
  /// Returns the sketch's Chamfer distance.
  double add(const Figure& truth, std::span<const Ranked<Primitive>> found);

  Share type;
  Share flag;
  Share parameters;  ///< Within one bin.
  Share precision;   ///< Of the right type, with every parameter within five bins.
  double chamferSum = 0;
  double sketches = 0;
};

struct LinkMetrics {
  void add(const std::vector<Link>& truth, std::span<const Ranked<Link>> found);

  Share type;
  Share references;
  Share precision;  ///< Exactly as the designer wrote it.
};

Figure likelyOnes(std::span<const Ranked<Primitive>> found);
std::vector<Link> linksOf(const Sketch& sketch);

}  // namespace inkcad
