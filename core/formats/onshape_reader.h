#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/sketch/sketch.h"

namespace inkcad {

struct ImportedSketch {
  Sketch sketch;                     ///< Solved.
  std::vector<std::string> leftOut;  ///< Each kind of thing that was dropped or changed, with its count.
  std::string name;                  ///< Never empty, and no other sketch of the value has it.
};

/// Whether the value looks like an Onshape feature, a request that adds one, or a list of them.
bool isOnshapeJson(const nlohmann::json& value);

/// Its sketches but the suppressed ones, in their own planes' coordinates. Throws an `Error` if it has none,
/// or is malformed.
std::vector<ImportedSketch> sketchesFromOnshape(const nlohmann::json& value);

}  // namespace inkcad
