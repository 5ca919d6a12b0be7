#pragma once

#include <QPointingDevice>

#include "app/window/main_window.h"

namespace inkcad::testing {

/// The real window, worked as a person would: events enter where the window system's do.
/// Places are pixels from the sketch's origin, y up.
class WindowDriver {
 public:
  enum class Device : std::uint8_t { Mouse, Pen, Eraser };

  explicit WindowDriver(const std::filesystem::path& weights);

  MainWindow& window() { return window_; }
  Canvas& canvas() { return window_.canvas(); }
  Document& document() { return window_.document(); }

  /// One report of the device, with these buttons down.
  void send(Device device, Vec2 place, Qt::MouseButtons buttons, double timeMs = 0);

  /// None of these runs the event loop, so the worker's results wait until `settled`.
  void press(Device device, const Stroke& stroke);
  void draw(Device device, const Stroke& stroke);
  void tap(Device device, Vec2 place) { draw(device, {{place}}); }
  void trigger(const char* action);

  const Sketch& settled();

  /// Triggers the action and types the name into its file dialog.
  void writeTo(const char* action, const QString& file);

  /// The text of the message box that is up, if any.
  QString message() const;

  void pause(double ms) { clockMs_ += ms; }

 private:
  QPointingDevice pen_;
  QPointingDevice eraser_;
  MainWindow window_;
  Qt::MouseButtons mouseButtons_;
  double clockMs_ = 1000;
};

/// Runs `answer` on the next modal dialog, once it is up.
void answerNextDialog(std::function<void(QWidget&)> answer);

/// The strokes as one line of an ink file.
std::string inkFileOf(const std::vector<Stroke>& strokes);

}  // namespace inkcad::testing
