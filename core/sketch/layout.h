#pragma once

#include <map>
#include <set>

#include "core/sketch/sketch.h"

namespace inkcad {

/// How a sketch's solid curves lie to each other, which a change of size should leave alone.
class Layout {
 public:
  explicit Layout(const Sketch& sketch);

  struct Change {
    bool insideOut = false;  ///< A loop runs the other way round.
    int faults = 0;          ///< New crossings, loops that opened, and curves that left or entered a loop.
    bool operator==(const Change&) const = default;
  };

  /// `moved` has the same primitives in other places.
  Change changeIn(const Sketch& moved) const;

 private:
  struct Path {
    std::vector<Id> curves;
    std::vector<bool> forward;
    bool closed = false;
    std::optional<bool> counterClockwise;  ///< A loop that crosses itself runs neither way.
  };

  using Pairs = std::set<std::pair<size_t, size_t>>;

  std::vector<std::vector<Shape>> shapesIn(const Sketch& sketch) const;

  /// Each path with each loop around it.
  Pairs nestingOf(std::span<const std::vector<Shape>> shapes) const;

  std::vector<Path> paths_;
  Pairs nesting_;
  std::map<std::pair<Id, Id>, int> crossings_;
};

}  // namespace inkcad
