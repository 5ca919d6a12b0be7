#pragma once

#include "core/ink/joins.h"
#include "ml/recognise/views.h"

namespace inkcad {

/// What is in some ink, and which of its samples are whose.
struct Reading {
  std::vector<Kind> kinds;
  std::vector<bool> construction;
  std::vector<OwnedInk> strokes;

  /// One for each kind, fitted and joined.
  std::vector<Piece> pieces() const;
};

/// Shares the ink out among the network's guesses and fits each to its share. Where the network is
/// in doubt whether a primitive is there, how much it explains of the ink settles it.
Reading refit(const Looks& looks, const std::vector<Stroke>& strokes, const Window& window);

}  // namespace inkcad
