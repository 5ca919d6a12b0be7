#pragma once

#include <set>

#include "core/sketch/sketch.h"

namespace inkcad {

struct Selection {
  std::vector<Ref> refs;  ///< Primitives and their points, in the order picked.
  std::set<Id> constraints;
  std::set<Id> strokes;  ///< Of those that are only ink.

  static Selection of(std::span<const Id> primitives) {
    Selection all;
    for (const Id id : primitives) all.refs.push_back({id});
    return all;
  }

  /// Those that are selected whole.
  std::vector<Id> primitives() const {
    std::vector<Id> ids;
    for (const Ref ref : refs) {
      if (ref.part == Part::Whole && ref.primitive != kOrigin) ids.push_back(ref.primitive);
    }
    return ids;
  }

  bool contains(Ref ref) const { return std::ranges::find(refs, ref) != refs.end(); }
  bool empty() const { return refs.empty() && constraints.empty() && strokes.empty(); }
  bool operator==(const Selection&) const = default;

  void add(const Selection& more) {
    std::set<Ref> held(refs.begin(), refs.end());
    std::ranges::copy_if(more.refs, std::back_inserter(refs),
                         [&](Ref ref) { return held.insert(ref).second; });
    constraints.insert(more.constraints.begin(), more.constraints.end());
    strokes.insert(more.strokes.begin(), more.strokes.end());
  }

  /// Drops what is no longer in the sketch.
  void keepWithin(const Sketch& sketch) {
    std::erase_if(refs, [&](Ref ref) { return !sketch.contains(ref); });
    std::erase_if(constraints, [&](Id id) { return sketch.findConstraint(id) == nullptr; });
  }
};

}  // namespace inkcad
