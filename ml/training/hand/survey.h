#pragma once

#include <filesystem>
#include <string>

namespace inkcad {

/// Measures the same habits on real drawings and on the simulated hand's, and sets them side by side
/// in a Markdown table. The real ones are Quick, Draw! `.ndjson`, whose `word` tells which drawings
/// are made of straight sides and which of circles.
std::string compareWithRealHands(const std::filesystem::path& drawings);

}  // namespace inkcad
