#pragma once

#include <gtest/gtest.h>

#include <QDir>
#include <QPointingDevice>
#include <QTemporaryDir>

#include "app/window/main_window.h"
#include "tests/support/pen.h"

namespace inkcad::testing {

/// The real window, worked as a person would: events enter where the window system's do.
/// Places are pixels from the sketch's origin, y up.
class WindowDriver {
 public:
  enum class Device : std::uint8_t { Mouse, Pen, Eraser };

  explicit WindowDriver(const std::filesystem::path& weights = weightsFolder());

  MainWindow& window() { return window_; }
  Canvas& canvas() { return window_.canvas(); }
  Stage& stage() { return canvas().stage(); }
  Document& document() { return window_.document(); }

  Vec2 placeOf(QPointF onCanvas);
  Vec2 placeOf(Vec2 inSketch) { return inSketch / stage().viewport().pixel(); }

  /// A place on a curve that is clear of its ends, its middle and its quadrants.
  Vec2 placeOn(Id curve) { return placeOf(pointAt(settled().shape(curve), 0.4)); }

  /// The curve that is nearest to a place.
  Id curveAt(Vec2 place);

  /// One report of the device, with these buttons down.
  void send(Device device, Vec2 place, Qt::MouseButtons buttons, double timeMs = 0);

  /// None of these runs the event loop, so the worker's results wait until `settled`.
  void press(Device device, const Stroke& stroke);
  void draw(Device device, const Stroke& stroke);
  void drag(Device device, Vec2 from, Vec2 to);
  void tap(Device device, Vec2 place) { draw(device, {{place}}); }
  void trigger(const char* action);

  /// These take the pen to a control, which must be showing.
  void tap(QWidget* control);
  void tapButton(const char* action);
  void tapChip(const std::string& name);
  void tapKeypad(const QString& text);

  /// With Enter.
  void type(const QString& text);
  void pressKeys(const QString& text);
  void pressKey(Qt::Key key, Qt::KeyboardModifiers held = {});

  const Sketch& settled();
  int degreesOfFreedom();

  /// Triggers the action, passes any preview, and types the name into its file dialog.
  void writeTo(const char* action, const QString& file);

  /// The text of the message box that is up, if any.
  QString message() const;
  QString textOf(const char* label) const;

  void pause(double ms) { clockMs_ += ms; }

  /// Strokes, taps, values and commands so far.
  int actions() const { return actions_; }

  Qt::KeyboardModifiers modifiers;
  bool barrelHeld = false;

 private:
  QPointingDevice pen_;
  QPointingDevice eraser_;
  MainWindow window_;
  Qt::MouseButtons mouseButtons_;
  double clockMs_ = 1000;
  int actions_ = 0;
};

/// Each test starts with no settings and no work to recover.
class WindowTest : public ::testing::Test {
 protected:
  ~WindowTest() override;

  static Stroke line(double y) { return strokeThrough({{{-200, y}}, {{150, y}}}); }
  QString path(const char* name) const { return folder.filePath(QString::fromUtf8(name)); }
  std::string contentOf(const char* name) const;
  void write(const char* name, const std::string& text) const;

  static QDir recoveryFolder();
  static qsizetype recoveryFiles() { return recoveryFolder().entryList({"*.inkcad"}).size(); }

  /// Draws a box of 300 by 200 pixels, clear of the origin.
  void drawBox();

  QTemporaryDir folder;
  WindowDriver driver;
};

/// Runs `answer` on the next modal dialog, once it is up.
void answerNextDialog(std::function<void(QWidget&)> answer);
void answerNextQuestion(int standardButton);

/// The strokes as one line of an ink file.
std::string inkFileOf(const std::vector<Stroke>& strokes);

}  // namespace inkcad::testing
