#pragma once

#include <string>

#include "core/error.h"
#include "core/geometry/vec2.h"

namespace inkcad {

/// "x 12.5, y 40.0 mm".
std::string placeText(Vec2 at);

/// Why the sketch cannot be cut with this kerf, and where.
class KerfError : public Error {
 public:
  KerfError(const std::string& cause, Vec2 place) : Error(cause + " near " + placeText(place)), at(place) {}

  Vec2 at;
};

}  // namespace inkcad
