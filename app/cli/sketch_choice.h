#pragma once

#include "app/files/input.h"

namespace inkcad {

/// Of one file's drawings, the Onshape sketch that `--sketch` names; without a name, all of them. Throws an
/// `Error` that lists the names if there is no such sketch, or if one must be picked and none was.
std::vector<Input> chosenSketches(std::vector<Input> inputs, const std::string& name, bool severalFit);

}  // namespace inkcad
