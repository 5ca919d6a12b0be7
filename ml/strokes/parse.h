#pragma once

#include <functional>

#include "ml/strokes/run_odds.h"

namespace inkcad {

/// One way to cut a whole stroke into runs.
struct Parse {
  std::vector<Run> runs;
  double cost = 0;  ///< Minus the logarithm of the network's chance for it, plus its runs' own costs.
};

using RunCost = std::function<double(const Run&)>;

/// The cheapest parses that differ in their kinds of run, cheapest first: at least one and at most `count`.
/// A semi-Markov dynamic programme, whose time grows as the stroke does.
std::vector<Parse> cheapestParses(const RunOdds& odds, size_t count, const RunCost& costOf);

}  // namespace inkcad
