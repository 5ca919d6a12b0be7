#pragma once

#include "ml/training/pages/paths.h"
#include "ml/training/writing/handwriting.h"

namespace inkcad::pages {

/// One person's letters, apart or joined up, or a typeface.
class Lettering {
 public:
  Lettering(const Handwriting& handwriting, bool printed, Random& random);

  /// Digits are 1 high, and the baseline starts at the origin.
  Paths operator()(std::u32string_view text, Random& random) const;

  std::u32string randomWords(Random& random) const;
  static std::u32string randomSize(Random& random);

 private:
  Paths written(std::u32string_view word, Random& random) const;

  const Handwriting* handwriting_;
  size_t writer_;
  bool printed_;
  bool joined_;
  double slant_;
  double stretch_;
};

}  // namespace inkcad::pages
