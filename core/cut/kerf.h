#pragma once

#include "core/sketch/contours.h"

namespace inkcad {

/// Moves outlines out and holes in by half the kerf, so that the part comes out at its drawn size.
/// The beam's path goes round outer corners in arcs. Open paths stay; there must be no splines. Throws an
/// `Error` that says where, if the beam is too wide for a hole or a gap.
std::vector<Contour> withKerf(std::vector<Contour> contours, double kerf);

}  // namespace inkcad
