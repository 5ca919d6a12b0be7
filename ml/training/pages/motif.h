#pragma once

#include <array>

#include "ml/training/pages/paths.h"

namespace inkcad::pages {

/// One thing on a page, such as a figure with its sizes or a note, as it was meant and before any pen.
struct Motif {
  Paths part;
  Paths writing;
  Paths marks;
  Paths shading;  ///< Drawn with the pen, but no line of anything: hatching, scribbles, the inside of a blot.
  Paths blots;    ///< The edges of what the shading fills. They are lines of the part, but not drawn.
  Paths solid;    ///< The same for what is filled with an even colour.
  Paths tint;     ///< The edges of pale colouring, which are no lines.

  std::array<Paths*, 7> all() { return {&part, &writing, &marks, &shading, &blots, &solid, &tint}; }

  void map(const std::function<Vec2(Vec2)>& to) {
    for (Paths* paths : all()) *paths = mapped(std::move(*paths), to);
  }

  Bounds bounds() {
    Bounds whole;
    for (const Paths* paths : all()) whole.add(boundsOfAll(*paths));
    return whole;
  }
};

inline void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

}  // namespace inkcad::pages
