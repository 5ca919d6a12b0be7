#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry/vec2.h"
#include "core/sketch/shared_table.h"

namespace inkcad {

/// A size or a note that was written by hand, as it was read.
struct Writing {
  std::string text;
  std::optional<double> value;  ///< As written, in its own unit. A note has none.
  Vec2 at;                      ///< Its middle.
  Id dimension = 0;             ///< What it became, if anything.
  std::string doubt;            ///< Why a person should check it, or why it was not applied.
  std::vector<Id> ink;          ///< Its strokes, while it is no dimension.
  bool unfinished = false;      ///< The pen may yet add to it, so it has not taken effect.
  Id id = 0;

  /// Its doubt as a sentence that names it, without the stop.
  std::string warning() const { return "Check \"" + text + "\": " + doubt; }

  bool operator==(const Writing&) const = default;
};

}  // namespace inkcad
