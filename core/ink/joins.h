#pragma once

#include "core/ink/piece.h"

namespace inkcad {

/// Ink that belongs to no piece, such as a hook.
inline constexpr int kStray = -1;

/// Evenly spaced ink, with the piece that each sample belongs to.
struct OwnedInk {
  Stroke samples;
  std::vector<int> owners;
};

/// Fits one piece of each kind to the samples that it owns. Where the pen went straight from the end of
/// one piece to the end of another, both get exactly the same end. A piece that owns nothing has no ink.
std::vector<Piece> fitPieces(std::span<const Kind> kinds, std::span<const OwnedInk> strokes);

}  // namespace inkcad
