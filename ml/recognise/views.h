#pragma once

#include "ml/recognise/networks.h"

namespace inkcad {

/// The guesses from one or several looks at a window, each with its share of the vote.
struct Looks {
  std::vector<Guess> guesses;
  int count = 1;
};

/// Where the network is in doubt about a plain stroke, it is shown the ink twice more, mirrored.
Looks lookAt(const Networks& networks, const std::vector<Stroke>& strokes, const Window& window);

}  // namespace inkcad
