#pragma once

#include "core/sketch/contours.h"
#include "core/sketch/units.h"

namespace inkcad {

inline constexpr double kWidestKerf = 50;
inline constexpr double kSplineTolerance =
    0.005;  ///< Millimetres by which arcs may stray from the spline that they stand for.

struct CutOptions {
  double kerf = 0;               ///< The width of the cut, in millimetres.
  bool construction = false;     ///< Also construction geometry and points, set apart. A cutter may cut them.
  Unit unit = Unit::Millimetre;  ///< Of a DXF.
  bool r12 = false;              ///< The DXF is for old programs.
  bool splinesAsArcs = false;    ///< They are anyway with a kerf, and in R12.
};

/// What a file for cutting holds, in the order to cut it.
struct CutJob {
  /// Throws a `KerfError` if the sketch cannot have that kerf.
  CutJob(const Sketch& sketch, const CutOptions& options);

  Bounds bounds() const;

  std::vector<Contour> contours;
  std::vector<Shape> construction;
};

}  // namespace inkcad
