#pragma once

#include "core/formats/sketch_json.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// The member `"writing"` with a comma after it, or nothing if nothing was written. An editor also needs
/// to know which dimension or ink each entry is.
std::string writingMember(const Drawing& drawing, Detail detail);

/// Adds the object's `"writing"`, if it has any, to a drawing that was just read from the same file.
void readWriting(const nlohmann::json& object, Drawing& drawing);

}  // namespace inkcad
