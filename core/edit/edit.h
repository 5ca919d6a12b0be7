#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/error.h"
#include "core/ink/drawing.h"

namespace inkcad {

/// What an edit makes of a drawing. Every edit takes a solved sketch and gives one.
struct Edited {
  Sketch sketch;
  std::string remark;    ///< What a person should know of it, if anything.
  std::vector<Id> made;  ///< New primitives that a person would want in hand.
  double scale = 1;      ///< The sketch was scaled by this about the origin, and the ink is to follow.
  std::set<Id> inkErased;
  std::shared_ptr<const Drawing> opened;  ///< Takes the place of the whole drawing.
  Id confirmed = 0;                       ///< A written size that a person has checked.
  std::optional<Underlay> picture;        ///< Takes the place of the one that is there.
  bool rereading = false;           ///< It reads the latest stroke another way, and that may be done again.
  std::optional<size_t> reading;    ///< Which of the drawing's readings that is, if one of them.
  std::vector<Constraint> dropped;  ///< Constraints that had to go, for a person to be shown.
};

/// Throws an `Error` if it cannot be done.
using Edit = std::function<Edited(const Drawing&)>;

/// An edit that constraints stand in the way of.
class Conflict : public Error {
 public:
  Conflict(const std::string& cause, std::vector<Id> culprits)
      : Error(cause), culprits_(std::make_shared<const std::vector<Id>>(std::move(culprits))) {}
  const std::vector<Id>& culprits() const { return *culprits_; }

 private:
  std::shared_ptr<const std::vector<Id>> culprits_;  // Copying an exception must not throw.
};

/// Throws an `Error` rather than let in a sketch whose constraints do not hold.
Drawing applied(Drawing drawing, const Edited& edited);

/// Whether any length drives it. A fillet's radius says nothing of the part's size, and does not count.
bool hasLength(const Sketch& sketch);

/// Such as "2 tangent, 1 radius".
std::string tally(const Sketch& sketch, std::span<const Id> constraints);

}  // namespace inkcad
