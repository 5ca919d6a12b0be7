#pragma once

#include "core/edit/edit.h"

namespace inkcad {

/// Another way to read the latest stroke.
struct Alternative {
  int key = 0;  ///< The number of its function key, which stays the same while others are tried.
  std::string name;
  Edit edit;
  std::optional<Vec2> place;  ///< Where in the stroke it differs, unless all of it does.
};

/// The recogniser's runners-up and the edits that suit the stroke, in the order of their keys.
std::vector<Alternative> alternativesFor(const Drawing& drawing);

}  // namespace inkcad
