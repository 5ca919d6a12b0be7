#pragma once

#include "ml/training/paper/model.h"
#include "ml/training/paper/paper_networks.h"

namespace inkcad {

/// What each query says, most confident first.
std::vector<Ranked<Primitive>> rankedPrimitives(const PaperPrimitiveNetwork& network, const Raster& image);
std::vector<Ranked<Link>> rankedLinks(const PaperConstraintNetwork& network, const Figure& figure);

std::vector<Quantised> quantised(const Figure& figure);

}  // namespace inkcad
