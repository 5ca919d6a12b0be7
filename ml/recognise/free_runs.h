#pragma once

#include "ml/network/guess.h"
#include "ml/recognise/ownership.h"

namespace inkcad {

/// A free curve has too many parameters for the network to give. Its tokens say which ink is one, and each
/// such run of the path, from corner to corner, is fitted here. In raster pixels. `leaning` is added
/// to the tokens' log-odds.
std::vector<Shape> splinesAlong(const Path& path, std::span<const Guess> guesses, double leaning);

}  // namespace inkcad
