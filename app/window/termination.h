#pragma once

#include <functional>

namespace inkcad {

/// On SIGTERM, SIGINT or SIGHUP, runs `lastAct` from the event loop and then ends the program by that signal.
/// Call it once, when the application exists.
void beforeTermination(std::function<void()> lastAct);

}  // namespace inkcad
