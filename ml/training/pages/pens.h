#pragma once

#include "ml/training/pages/look.h"
#include "ml/training/pages/motif.h"
#include "ml/training/pages/plates.h"

namespace inkcad::pages {

/// A pen or a pencil, and the way it is held.
struct Pen {
  Plate plate = Plate::FirstPen;
  double width = 2;
  double softness = 1;
  double strength = 1;
  double unevenness = 0;   ///< Of the pressure, along a line and from one line to the next.
  double taper = 0;        ///< The length over which a line fades at its end.
  double skipping = 0;     ///< The chance for each pixel that the ink fails for a few.
  double sketchiness = 0;  ///< How far apart the passes lie where each line is gone over several times.

  void draw(Plates& plates, const Paths& paths, Random& random) const;
};

/// No wider than leaves writing of this height legible.
Pen randomPen(Medium medium, double textHeight, Random& random);

/// Draws the motif, mostly with this pen, and its truth.
void drawMotif(Plates& plates, const Motif& motif, Pen usual, Random& random);

}  // namespace inkcad::pages
