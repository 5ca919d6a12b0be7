#pragma once

#include "app/cli/batch.h"

namespace inkcad {

/// Whether the name ends in .dxf, .svg or .pdf.
bool isCutFile(const std::filesystem::path& file);

/// Throws an `Error` for an option that does nothing with these inputs and this output. Whoever gave it
/// expects another result than they would get.
void checkOptions(const Batch& batch, std::span<const Input> inputs);

/// Throws an `Error` if the result is empty, or if InkCAD would refuse to read it.
void checkResult(const Batch& batch, std::span<const Input> inputs, std::span<const SavedDocument> documents);

}  // namespace inkcad
