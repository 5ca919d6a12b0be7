#pragma once

#include "core/edit/edit.h"

namespace inkcad {

/// Another way to read the latest stroke.
struct Alternative {
  std::string name;
  Edit edit;
  std::optional<Vec2> place;  ///< Where in the stroke it differs, unless all of it does.
};

/// Those for the whole stroke, then the few likeliest for one place in it.
std::vector<Alternative> alternativesFor(const Drawing& drawing);

}  // namespace inkcad
