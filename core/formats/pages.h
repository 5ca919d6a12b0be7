#pragma once

#include <string>

#include "core/cut/cut_job.h"

namespace inkcad {

// A page at 1:1 that fits the part. Each contour is one unfilled red hairline, which is what laser
// drivers take for a cut.

std::string toSvg(const Sketch& sketch, const CutOptions& options = {});
std::string toPdf(const Sketch& sketch, const CutOptions& options = {});

}  // namespace inkcad
