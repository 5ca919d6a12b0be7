#pragma once

#include <ostream>

#include "core/formats/sketch_json.h"

namespace inkcad {

inline std::ostream& operator<<(std::ostream& stream, Vec2 p) {
  return stream << '(' << p.x << ", " << p.y << ')';
}
inline std::ostream& operator<<(std::ostream& stream, const Sketch& sketch) {
  return stream << toSketchJson(sketch);
}

}  // namespace inkcad
