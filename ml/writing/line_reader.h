#pragma once

#include "ml/writing/size_text.h"
#include "ml/writing/writing_networks.h"

namespace inkcad {

struct LineReading {
  std::string text;
  std::optional<SizeText> size;  ///< A note has none.
  double direction = 0;
  double chance = 0;
};

/// What a line of writing may say, likeliest first. Spellings of one size are one reading, and so are all
/// that are no size. There is always at least one. `directions` has the chance of each of
/// `kTextDirections`, and `ordered` is as for a `Page`.
std::vector<LineReading> readLine(const WritingNetworks& networks, const std::vector<Stroke>& ink,
                                  const std::vector<double>& directions, bool ordered);

}  // namespace inkcad
