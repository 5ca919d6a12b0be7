#pragma once

#include "core/ink/piece.h"
#include "ml/recognise/networks.h"

namespace inkcad {

/// A piece of the open group while a stroke is being added to it.
struct GroupMember {
  std::shared_ptr<const Piece> piece;
  Id primitive = 0;  ///< 0 while it is not in the sketch.
};

/// Adds a stroke's pieces to the group. Where the network reads a piece and earlier ones as one
/// primitive (dashes, a side in two strokes), a merged piece replaces them. A piece that only goes
/// over an earlier one is dropped. All other members stay as they are.
void addToGroup(const Networks& networks, std::vector<Piece> pieces, std::vector<GroupMember>& group);

}  // namespace inkcad
