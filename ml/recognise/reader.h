#pragma once

#include "core/ink/piece.h"
#include "ml/recognise/judge.h"

namespace inkcad {

/// One way to read a stroke.
struct Reading {
  std::vector<Piece> pieces;  ///< In the order drawn, fitted, and joined where the pen ran on.
  double cost = 0;            ///< In log-odds.
};

/// The best few readings that differ in their kinds of primitive, best first. The stroke is in screen pixels
/// and must not be empty. There is always a reading, and each has a piece.
std::vector<Reading> readingsOf(const Networks& networks, const Stroke& stroke, size_t count,
                                const JudgeWeights& weights = {});

/// The pieces of the best reading.
std::vector<Piece> readStroke(const Networks& networks, const Stroke& stroke);

}  // namespace inkcad
