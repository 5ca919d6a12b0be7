#pragma once

#include "app/cli/batch.h"
#include "core/formats/onshape.h"

namespace inkcad {

/// `inkcad send`: reads the batch's one drawing and adds it to the Part Studio. Keys that are not in the
/// environment are asked for on the terminal. Throws an `Error` unless Onshape took and solved it.
void send(const Batch& batch, const std::string& address, Plane plane);

}  // namespace inkcad
