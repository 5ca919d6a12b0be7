#pragma once

namespace inkcad {

/// Points the libraries that come with InkCAD at the desktop's fonts, keyboards, cursors and file dialog.
/// Call it before the application is made.
void useTheDesktop();

}  // namespace inkcad
