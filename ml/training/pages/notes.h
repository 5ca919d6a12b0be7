#pragma once

#include "ml/training/pages/drafter.h"

namespace inkcad::pages {

/// Something on a page that is no drawing of a part, at most about `size` across: prose, a title, a table,
/// a dividing line, an arrow, a size or a scribble.
Motif randomAside(double size, Drafter& drafter, Random& random);

}  // namespace inkcad::pages
