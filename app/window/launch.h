#pragma once

#include <filesystem>

namespace inkcad {

/// Shows the window until it is closed, and returns the exit status. Either path may be empty.
int launchWindow(int& argc, char** argv, const std::filesystem::path& file,
                 const std::filesystem::path& weights);

}  // namespace inkcad
