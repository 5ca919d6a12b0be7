#pragma once

#include "core/sketch/contours.h"

namespace inkcad {

/// The curves in chains, by the ends that meet within the tolerance. Those are made exactly equal.
std::vector<Contour> chained(std::span<const Primitive> curves, double tolerance);

/// The solid curves, each once, with how often the sketch has it.
std::vector<std::pair<Primitive, int>> distinctCurves(const Sketch& sketch, double tolerance);

}  // namespace inkcad
