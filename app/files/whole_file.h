#pragma once

#include <filesystem>
#include <string_view>

namespace inkcad {

/// Writes all of the bytes, or throws an `Error` that names the cause and leaves the file as it was.
void writeWholeFile(const std::filesystem::path& file, std::string_view bytes);

}  // namespace inkcad
