#pragma once

#include <filesystem>

namespace inkcad {

class MainWindow;

/// Shows the window until it is closed, and returns the exit status. Either path may be empty.
int launchWindow(int& argc, char** argv, const std::filesystem::path& file,
                 const std::filesystem::path& weights);

/// Asks about work that a crash left behind. It goes into this window if that is empty, and into new ones.
void offerRecovery(MainWindow& window);

}  // namespace inkcad
