#pragma once

#include <filesystem>

#include "ml/training/hand/hand.h"

namespace inkcad {

/// Strokes by real hands, model-labelled: what a drawing is of says whether a stroke is round or straight,
/// and the networks in the folder say where its corners are. Strokes that neither settles are left out.
/// The file holds raw Quick, Draw! drawings.
std::vector<HandDrawing> labelledRealStrokes(const std::filesystem::path& file,
                                             const std::filesystem::path& weights);

/// How the hands strayed along the straight sides of such strokes. Shortest first.
std::vector<RealSide> sidesOf(const std::vector<HandDrawing>& strokes);

/// The same drawing turned, mirrored, stretched a little, at another size and maybe drawn backwards.
HandDrawing varied(HandDrawing drawing, Random& random);

}  // namespace inkcad
