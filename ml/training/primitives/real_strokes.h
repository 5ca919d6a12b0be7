#pragma once

#include <filesystem>

#include "ml/training/hand/hand.h"

namespace inkcad {

/// Strokes by real hands, model-labelled: what a drawing is of says whether a stroke is round or straight,
/// and the networks in the folder say where its corners are. Strokes that neither settles are left out.
/// The file holds raw Quick, Draw! drawings.
std::vector<HandDrawing> labelledRealStrokes(const std::filesystem::path& file,
                                             const std::filesystem::path& weights);

/// The same drawing turned, mirrored, stretched a little and at another size.
HandDrawing varied(HandDrawing drawing, Random& random);

}  // namespace inkcad
