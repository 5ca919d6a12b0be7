#pragma once

#include "ml/recognise/networks.h"
#include "ml/writing/written_sizes.h"

namespace inkcad {

/// A finished drawing, with whatever is written on it. All of its marks refer to the ink as it was drawn,
/// so the part is read first, and then every size is applied together. `goOn` is told the share that is
/// done; once it returns false, the rest is left unread.
Drawing readPage(const Networks& networks, const Page& page, const SizingOptions& options = {},
                 const std::function<bool(double)>& goOn = {});

/// The second half of that, for a drawing that already has the page's part in it.
Drawing withInscriptions(const Networks& networks, Drawing drawing, const Page& page, const SortedInk& sorted,
                         const SizingOptions& options);

}  // namespace inkcad
