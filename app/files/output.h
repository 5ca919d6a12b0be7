#pragma once

#include <filesystem>

#include "core/cut/cut_job.h"
#include "core/formats/document_json.h"

namespace inkcad {

/// Throws an `Error` unless the file's ending is a format that takes this many sketches.
void checkOutput(const std::filesystem::path& file, size_t sketches);

/// Writes the format that the ending names. A failure throws an `Error` and leaves the file as it was.
void writeDocuments(const std::filesystem::path& file, std::span<const SavedDocument> documents,
                    const CutOptions& options = {});

}  // namespace inkcad
