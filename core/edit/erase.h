#pragma once

#include "core/edit/edit.h"
#include "core/edit/selection.h"

namespace inkcad {

/// Removes primitives, constraints and loose ink. A selected end or centre is set free of what it lies on.
Edited erase(Sketch sketch, Selection items);

/// Makes them all construction geometry, or all solid if they are that already.
Edited toggleConstruction(Sketch sketch, std::span<const Id> ids);

}  // namespace inkcad
